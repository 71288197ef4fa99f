<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="tiles" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="tiles.png" width="256" height="192"/>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="600"/>
   <frame tileid="80" duration="600"/>
   <frame tileid="81" duration="600"/>
   <frame tileid="82" duration="600"/>
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="600"/>
   <frame tileid="84" duration="600"/>
   <frame tileid="85" duration="600"/>
   <frame tileid="86" duration="600"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="600"/>
   <frame tileid="88" duration="600"/>
   <frame tileid="89" duration="600"/>
   <frame tileid="90" duration="600"/>
  </animation>
 </tile>
 <tile id="91">
  <animation>
   <frame tileid="91" duration="600"/>
   <frame tileid="92" duration="600"/>
   <frame tileid="93" duration="600"/>
   <frame tileid="94" duration="600"/>
  </animation>
 </tile>
 <tile id="95">
  <animation>
   <frame tileid="95" duration="600"/>
   <frame tileid="96" duration="600"/>
   <frame tileid="97" duration="600"/>
   <frame tileid="98" duration="600"/>
  </animation>
 </tile>
 <tile id="99">
  <animation>
   <frame tileid="99" duration="600"/>
   <frame tileid="100" duration="600"/>
   <frame tileid="101" duration="600"/>
   <frame tileid="102" duration="600"/>
  </animation>
 </tile>
 <tile id="103">
  <animation>
   <frame tileid="103" duration="600"/>
   <frame tileid="104" duration="600"/>
   <frame tileid="105" duration="600"/>
   <frame tileid="106" duration="600"/>
  </animation>
 </tile>
 <tile id="107">
  <animation>
   <frame tileid="107" duration="600"/>
   <frame tileid="108" duration="600"/>
   <frame tileid="109" duration="600"/>
   <frame tileid="110" duration="600"/>
  </animation>
 </tile>
 <tile id="111">
  <animation>
   <frame tileid="111" duration="600"/>
   <frame tileid="112" duration="600"/>
   <frame tileid="113" duration="600"/>
   <frame tileid="114" duration="600"/>
  </animation>
 </tile>
 <tile id="115">
  <animation>
   <frame tileid="115" duration="600"/>
   <frame tileid="116" duration="600"/>
   <frame tileid="117" duration="600"/>
   <frame tileid="118" duration="600"/>
  </animation>
 </tile>
 <tile id="119">
  <animation>
   <frame tileid="119" duration="600"/>
   <frame tileid="120" duration="600"/>
   <frame tileid="121" duration="600"/>
   <frame tileid="122" duration="600"/>
  </animation>
 </tile>
 <tile id="123">
  <animation>
   <frame tileid="123" duration="600"/>
   <frame tileid="124" duration="600"/>
   <frame tileid="125" duration="600"/>
   <frame tileid="126" duration="600"/>
  </animation>
 </tile>
 <tile id="127">
  <animation>
   <frame tileid="127" duration="600"/>
   <frame tileid="128" duration="600"/>
   <frame tileid="129" duration="600"/>
   <frame tileid="130" duration="600"/>
  </animation>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="600"/>
   <frame tileid="132" duration="600"/>
   <frame tileid="133" duration="600"/>
   <frame tileid="134" duration="600"/>
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="600"/>
   <frame tileid="136" duration="600"/>
   <frame tileid="137" duration="600"/>
   <frame tileid="138" duration="600"/>
  </animation>
 </tile>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="600"/>
   <frame tileid="140" duration="600"/>
   <frame tileid="141" duration="600"/>
   <frame tileid="142" duration="600"/>
  </animation>
 </tile>
 <tile id="143">
  <animation>
   <frame tileid="143" duration="600"/>
   <frame tileid="144" duration="600"/>
   <frame tileid="145" duration="600"/>
   <frame tileid="146" duration="600"/>
  </animation>
 </tile>
 <tile id="147">
  <animation>
   <frame tileid="147" duration="600"/>
   <frame tileid="148" duration="600"/>
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="600"/>
   <frame tileid="150" duration="600"/>
  </animation>
 </tile>
 <tile id="151">
  <animation>
   <frame tileid="151" duration="600"/>
   <frame tileid="152" duration="600"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="600"/>
   <frame tileid="154" duration="600"/>
  </animation>
 </tile>
 <tile id="155">
  <animation>
   <frame tileid="155" duration="600"/>
   <frame tileid="156" duration="600"/>
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="600"/>
   <frame tileid="158" duration="600"/>
  </animation>
 </tile>
 <tile id="159">
  <animation>
   <frame tileid="159" duration="600"/>
   <frame tileid="160" duration="600"/>
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="600"/>
   <frame tileid="162" duration="600"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="meadow" type="corner" tile="-1">
   <wangcolor name="meadow" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="9" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="11" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="15" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="17" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="lane" type="corner" tile="-1">
   <wangcolor name="lane" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="26" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="28" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="29" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="32" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="37" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="paving" type="corner" tile="-1">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="49" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="59" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="75" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="79" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="87" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="91" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="95" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="103" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="111" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="115" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="119" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="123" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="127" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="139" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
