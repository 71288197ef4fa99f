<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things_small" tilewidth="32" tileheight="32" tilecount="128" columns="16">
 <image source="things_small.png" width="512" height="256"/>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="2600"/>
   <frame tileid="15" duration="300"/>
   <frame tileid="16" duration="500"/>
   <frame tileid="17" duration="300"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="1900"/>
   <frame tileid="25" duration="160"/>
   <frame tileid="26" duration="200"/>
   <frame tileid="27" duration="160"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="650"/>
   <frame tileid="29" duration="650"/>
   <frame tileid="30" duration="650"/>
   <frame tileid="31" duration="650"/>
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="190"/>
   <frame tileid="39" duration="190"/>
   <frame tileid="40" duration="190"/>
   <frame tileid="41" duration="190"/>
   <frame tileid="42" duration="190"/>
   <frame tileid="43" duration="190"/>
   <frame tileid="44" duration="190"/>
   <frame tileid="45" duration="190"/>
   <frame tileid="46" duration="190"/>
   <frame tileid="47" duration="190"/>
   <frame tileid="48" duration="190"/>
   <frame tileid="49" duration="190"/>
   <frame tileid="50" duration="190"/>
   <frame tileid="51" duration="190"/>
   <frame tileid="52" duration="190"/>
   <frame tileid="53" duration="190"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="900"/>
   <frame tileid="77" duration="900"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="260"/>
   <frame tileid="88" duration="260"/>
   <frame tileid="89" duration="260"/>
   <frame tileid="90" duration="260"/>
   <frame tileid="91" duration="260"/>
   <frame tileid="92" duration="260"/>
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="170"/>
   <frame tileid="105" duration="170"/>
   <frame tileid="106" duration="170"/>
   <frame tileid="107" duration="170"/>
   <frame tileid="108" duration="170"/>
   <frame tileid="109" duration="170"/>
   <frame tileid="110" duration="170"/>
   <frame tileid="111" duration="170"/>
   <frame tileid="112" duration="170"/>
   <frame tileid="113" duration="170"/>
   <frame tileid="114" duration="170"/>
   <frame tileid="115" duration="170"/>
   <frame tileid="116" duration="170"/>
   <frame tileid="117" duration="170"/>
   <frame tileid="118" duration="170"/>
   <frame tileid="119" duration="170"/>
  </animation>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="200"/>
   <frame tileid="121" duration="900"/>
   <frame tileid="122" duration="180"/>
   <frame tileid="123" duration="2300"/>
  </animation>
 </tile>
</tileset>
