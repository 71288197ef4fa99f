<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="indoor_large" tilewidth="88" tileheight="88" tilecount="16" columns="8">
 <image source="indoor_large.png" width="704" height="176"/>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="220"/>
   <frame tileid="2" duration="220"/>
   <frame tileid="3" duration="220"/>
   <frame tileid="4" duration="220"/>
  </animation>
 </tile>
</tileset>
