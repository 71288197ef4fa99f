<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things_large" tilewidth="88" tileheight="88" tilecount="56" columns="8">
 <image source="things_large.png" width="704" height="616"/>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="420"/>
   <frame tileid="23" duration="420"/>
   <frame tileid="24" duration="420"/>
   <frame tileid="25" duration="420"/>
   <frame tileid="26" duration="420"/>
   <frame tileid="27" duration="420"/>
   <frame tileid="28" duration="420"/>
   <frame tileid="29" duration="420"/>
   <frame tileid="30" duration="420"/>
   <frame tileid="31" duration="420"/>
   <frame tileid="32" duration="420"/>
   <frame tileid="33" duration="420"/>
  </animation>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="130"/>
   <frame tileid="38" duration="130"/>
   <frame tileid="39" duration="130"/>
   <frame tileid="40" duration="130"/>
   <frame tileid="41" duration="130"/>
   <frame tileid="42" duration="130"/>
  </animation>
 </tile>
</tileset>
