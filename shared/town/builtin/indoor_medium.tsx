<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="indoor_medium" tilewidth="48" tileheight="56" tilecount="30" columns="10">
 <image source="indoor_medium.png" width="480" height="168"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="600"/>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
   <frame tileid="8" duration="600"/>
  </animation>
 </tile>
</tileset>
