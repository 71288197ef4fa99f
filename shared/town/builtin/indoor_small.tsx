<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="indoor_small" tilewidth="32" tileheight="32" tilecount="64" columns="16">
 <image source="indoor_small.png" width="512" height="128"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="2600"/>
   <frame tileid="6" duration="300"/>
   <frame tileid="7" duration="500"/>
   <frame tileid="8" duration="300"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="220"/>
   <frame tileid="16" duration="220"/>
   <frame tileid="17" duration="220"/>
   <frame tileid="18" duration="220"/>
  </animation>
 </tile>
</tileset>
