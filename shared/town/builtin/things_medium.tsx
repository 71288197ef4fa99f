<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things_medium" tilewidth="48" tileheight="56" tilecount="40" columns="10">
 <image source="things_medium.png" width="480" height="224"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="240"/>
   <frame tileid="6" duration="240"/>
   <frame tileid="7" duration="240"/>
   <frame tileid="8" duration="240"/>
   <frame tileid="9" duration="240"/>
   <frame tileid="10" duration="240"/>
   <frame tileid="11" duration="240"/>
   <frame tileid="12" duration="240"/>
   <frame tileid="13" duration="240"/>
   <frame tileid="14" duration="240"/>
   <frame tileid="15" duration="240"/>
   <frame tileid="16" duration="240"/>
  </animation>
 </tile>
</tileset>
