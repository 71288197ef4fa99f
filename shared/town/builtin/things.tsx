<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="160" tileheight="128" tilecount="224" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" x="220" y="224" width="84" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="1" x="304" y="224" width="84" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="2" x="352" y="444" width="84" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="3" x="408" y="128" width="84" height="84">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="4" x="0" y="224" width="84" height="84">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="5" x="352" y="444" width="84" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="6" x="388" y="224" width="68" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="7" x="0" y="308" width="68" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="8" x="436" y="444" width="68" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="9" x="68" y="308" width="68" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="10" x="136" y="308" width="68" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="11" x="436" y="444" width="68" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="12" x="84" y="224" width="68" height="76">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="13" x="152" y="224" width="68" height="76">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="14" x="436" y="444" width="68" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="15" x="204" y="308" width="84" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="16" x="288" y="308" width="84" height="72">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="17" x="352" y="444" width="84" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="18" x="116" y="128" width="84" height="88">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="19" x="200" y="128" width="84" height="88">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="20" x="352" y="444" width="84" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="21" x="272" y="444" width="38" height="50">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="22" x="150" y="780" width="32" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="23" x="402" y="604" width="32" height="40">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="24" x="182" y="780" width="26" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="25" x="74" y="780" width="14" height="16">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="26" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="27" x="136" y="780" width="14" height="15">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="28" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="29" x="182" y="720" width="32" height="22">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="30" x="316" y="811" width="32" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="31" x="208" y="780" width="14" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="32" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="33" x="0" y="744" width="128" height="18">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="33" duration="700"/>
   <frame tileid="34" duration="700"/>
  </animation>
 </tile>
 <tile id="34" x="128" y="744" width="128" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="35" x="256" y="744" width="128" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="36" x="384" y="744" width="20" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="37" x="388" y="811" width="20" height="8">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="38" x="252" y="720" width="32" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="39" x="240" y="811" width="32" height="11">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="40" x="296" y="0" width="116" height="96">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="41" x="0" y="128" width="116" height="96">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="42" x="0" y="508" width="116" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="43" x="222" y="780" width="16" height="14">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="43" duration="2600"/>
   <frame tileid="44" duration="300"/>
   <frame tileid="45" duration="500"/>
   <frame tileid="46" duration="300"/>
  </animation>
 </tile>
 <tile id="44" x="238" y="780" width="16" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="45" x="254" y="780" width="16" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="46" x="238" y="780" width="16" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="47" x="190" y="444" width="44" height="52">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="48" x="270" y="780" width="38" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="49" x="116" y="508" width="60" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="50" x="42" y="780" width="16" height="17">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="51" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="52" x="58" y="780" width="16" height="17">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="53" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="54" x="284" y="720" width="32" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="55" x="240" y="811" width="32" height="11">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="56" x="176" y="508" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="56" duration="420"/>
   <frame tileid="57" duration="420"/>
   <frame tileid="58" duration="420"/>
   <frame tileid="59" duration="420"/>
   <frame tileid="60" duration="420"/>
   <frame tileid="61" duration="420"/>
   <frame tileid="62" duration="420"/>
   <frame tileid="63" duration="420"/>
   <frame tileid="64" duration="420"/>
   <frame tileid="65" duration="420"/>
   <frame tileid="66" duration="420"/>
   <frame tileid="67" duration="420"/>
  </animation>
 </tile>
 <tile id="57" x="252" y="508" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="58" x="328" y="508" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="59" x="404" y="508" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="60" x="0" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="61" x="76" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="62" x="152" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="63" x="228" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="64" x="304" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="65" x="380" y="556" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="66" x="0" y="604" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="67" x="76" y="604" width="76" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="68" x="348" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="68" duration="1900"/>
   <frame tileid="69" duration="160"/>
   <frame tileid="70" duration="200"/>
   <frame tileid="71" duration="160"/>
  </animation>
 </tile>
 <tile id="69" x="358" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="70" x="348" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="71" x="358" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="72" x="460" y="780" width="22" height="13">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="72" duration="650"/>
   <frame tileid="73" duration="650"/>
   <frame tileid="74" duration="650"/>
   <frame tileid="75" duration="650"/>
  </animation>
 </tile>
 <tile id="73" x="482" y="780" width="22" height="13">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="74" x="0" y="798" width="22" height="13">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="75" x="482" y="780" width="22" height="13">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="76" x="404" y="744" width="14" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="77" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="78" x="372" y="308" width="56" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="79" x="428" y="308" width="56" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="80" x="390" y="652" width="52" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="81" x="234" y="444" width="38" height="52">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="82" x="150" y="780" width="32" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="83" x="88" y="780" width="16" height="16">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="84" x="442" y="652" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="84" duration="240"/>
   <frame tileid="85" duration="240"/>
   <frame tileid="86" duration="240"/>
   <frame tileid="87" duration="240"/>
   <frame tileid="88" duration="240"/>
   <frame tileid="89" duration="240"/>
   <frame tileid="90" duration="240"/>
   <frame tileid="91" duration="240"/>
   <frame tileid="92" duration="240"/>
   <frame tileid="93" duration="240"/>
   <frame tileid="94" duration="240"/>
   <frame tileid="95" duration="240"/>
  </animation>
 </tile>
 <tile id="85" x="0" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="86" x="40" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="87" x="80" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="88" x="120" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="89" x="160" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="90" x="200" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="91" x="240" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="92" x="280" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="93" x="320" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="94" x="360" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="95" x="400" y="692" width="40" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="96" x="123" y="823" width="4" height="3">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="97" x="127" y="823" width="4" height="3">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="98" x="0" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="98" duration="130"/>
   <frame tileid="99" duration="130"/>
   <frame tileid="100" duration="130"/>
   <frame tileid="101" duration="130"/>
   <frame tileid="102" duration="130"/>
   <frame tileid="103" duration="130"/>
  </animation>
 </tile>
 <tile id="99" x="80" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="100" x="160" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="101" x="240" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="102" x="320" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="103" x="400" y="380" width="80" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="104" x="284" y="128" width="124" height="88">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="105" x="0" y="652" width="80" height="40">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="106" x="132" y="652" width="44" height="36">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="107" x="176" y="652" width="80" height="36">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="108" x="256" y="652" width="80" height="36">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="109" x="0" y="823" width="81" height="7">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="110" x="22" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="110" duration="190"/>
   <frame tileid="111" duration="190"/>
   <frame tileid="112" duration="190"/>
   <frame tileid="113" duration="190"/>
   <frame tileid="114" duration="190"/>
   <frame tileid="115" duration="190"/>
   <frame tileid="116" duration="190"/>
   <frame tileid="117" duration="190"/>
   <frame tileid="118" duration="190"/>
   <frame tileid="119" duration="190"/>
   <frame tileid="120" duration="190"/>
   <frame tileid="121" duration="190"/>
   <frame tileid="122" duration="190"/>
   <frame tileid="123" duration="190"/>
   <frame tileid="124" duration="190"/>
   <frame tileid="125" duration="190"/>
  </animation>
 </tile>
 <tile id="111" x="42" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="112" x="62" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="113" x="82" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="114" x="102" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="115" x="122" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="116" x="142" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="117" x="162" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="118" x="182" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="119" x="202" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="120" x="222" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="121" x="242" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="122" x="262" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="123" x="282" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="124" x="302" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="125" x="322" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="126" x="0" y="720" width="18" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="127" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="128" x="330" y="604" width="36" height="44">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="129" x="308" y="780" width="34" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="130" x="0" y="0" width="148" height="128">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="131" x="368" y="652" width="22" height="30">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="132" x="148" y="0" width="148" height="128">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="133" x="152" y="604" width="148" height="48">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="134" x="418" y="744" width="44" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="135" x="112" y="652" width="10" height="39">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="136" x="122" y="652" width="10" height="39">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="137" x="97" y="823" width="12" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="138" x="316" y="720" width="32" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="139" x="240" y="811" width="32" height="11">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="140" x="408" y="811" width="12" height="8">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="141" x="0" y="762" width="160" height="18">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="141" duration="700"/>
   <frame tileid="142" duration="700"/>
  </animation>
 </tile>
 <tile id="142" x="160" y="762" width="160" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="143" x="320" y="762" width="160" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="144" x="480" y="762" width="20" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="145" x="388" y="811" width="20" height="8">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="146" x="336" y="652" width="32" height="36">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="147" x="316" y="811" width="32" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="148" x="112" y="444" width="44" height="54">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="149" x="270" y="780" width="38" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="150" x="80" y="652" width="32" height="40">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="151" x="182" y="780" width="26" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="152" x="348" y="720" width="28" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="153" x="214" y="720" width="38" height="22">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="154" x="500" y="762" width="10" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="155" x="0" y="780" width="10" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="156" x="156" y="444" width="34" height="54">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="157" x="342" y="798" width="30" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="158" x="18" y="720" width="18" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="159" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="160" x="10" y="780" width="12" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="161" x="109" y="823" width="14" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="162" x="376" y="720" width="32" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="163" x="240" y="811" width="32" height="11">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="164" x="36" y="720" width="32" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="165" x="342" y="780" width="33" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="166" x="272" y="811" width="8" height="10">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="166" duration="900"/>
   <frame tileid="167" duration="900"/>
  </animation>
 </tile>
 <tile id="167" x="280" y="811" width="8" height="10">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="168" x="288" y="811" width="16" height="10">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="169" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="170" x="22" y="780" width="20" height="18">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="171" x="388" y="811" width="20" height="8">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="172" x="164" y="720" width="18" height="23">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="173" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="174" x="310" y="444" width="42" height="50">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="175" x="375" y="780" width="36" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="176" x="440" y="692" width="48" height="26">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="177" x="411" y="780" width="49" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="178" x="456" y="720" width="16" height="19">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="179" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="180" x="300" y="604" width="30" height="45">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="181" x="372" y="798" width="26" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="182" x="68" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="182" duration="260"/>
   <frame tileid="183" duration="260"/>
   <frame tileid="184" duration="260"/>
   <frame tileid="185" duration="260"/>
   <frame tileid="186" duration="260"/>
   <frame tileid="187" duration="260"/>
  </animation>
 </tile>
 <tile id="183" x="84" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="184" x="100" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="185" x="116" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="186" x="132" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="187" x="148" y="720" width="16" height="24">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="188" x="304" y="811" width="12" height="10">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="189" x="109" y="823" width="14" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="190" x="488" y="692" width="18" height="26">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="191" x="420" y="811" width="16" height="8">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="192" x="366" y="604" width="36" height="44">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="193" x="308" y="780" width="34" height="14">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="194" x="408" y="720" width="32" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="195" x="240" y="811" width="32" height="11">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="196" x="104" y="780" width="16" height="16">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="197" x="440" y="720" width="16" height="20">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="198" x="120" y="780" width="16" height="16">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="199" x="0" y="444" width="56" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="200" x="56" y="444" width="56" height="64">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="201" x="390" y="652" width="52" height="28">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="202" x="398" y="798" width="18" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="203" x="81" y="823" width="16" height="6">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="204" x="416" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="204" duration="170"/>
   <frame tileid="205" duration="170"/>
   <frame tileid="206" duration="170"/>
   <frame tileid="207" duration="170"/>
   <frame tileid="208" duration="170"/>
   <frame tileid="209" duration="170"/>
   <frame tileid="210" duration="170"/>
   <frame tileid="211" duration="170"/>
   <frame tileid="212" duration="170"/>
   <frame tileid="213" duration="170"/>
   <frame tileid="214" duration="170"/>
   <frame tileid="215" duration="170"/>
   <frame tileid="216" duration="170"/>
   <frame tileid="217" duration="170"/>
   <frame tileid="218" duration="170"/>
   <frame tileid="219" duration="170"/>
  </animation>
 </tile>
 <tile id="205" x="436" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="206" x="456" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="207" x="476" y="798" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="208" x="0" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="209" x="20" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="210" x="40" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="211" x="60" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="212" x="80" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="213" x="100" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="214" x="120" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="215" x="140" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="216" x="160" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="217" x="180" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="218" x="200" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="219" x="220" y="811" width="20" height="12">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="220" x="368" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
  <animation>
   <frame tileid="220" duration="200"/>
   <frame tileid="221" duration="900"/>
   <frame tileid="222" duration="180"/>
   <frame tileid="223" duration="2300"/>
  </animation>
 </tile>
 <tile id="221" x="378" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="222" x="368" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
 <tile id="223" x="378" y="811" width="10" height="9">
  <image source="things.png" width="512" height="830"/>
 </tile>
</tileset>
