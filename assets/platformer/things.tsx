<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="13" tileheight="16" tilecount="21" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="coin" x="0" y="0" width="4" height="4">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
  </animation>
 </tile>
 <tile id="1" x="4" y="0" width="4" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="2" x="8" y="0" width="4" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="3" x="12" y="0" width="4" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="4" x="16" y="0" width="4" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="5" type="beetle" x="20" y="0" width="6" height="4">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="5" duration="160"/>
   <frame tileid="6" duration="160"/>
  </animation>
 </tile>
 <tile id="6" x="26" y="0" width="6" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="7" type="bat" x="32" y="0" width="7" height="4">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="7" duration="130"/>
   <frame tileid="8" duration="130"/>
  </animation>
 </tile>
 <tile id="8" x="39" y="0" width="7" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="9" type="spring" x="46" y="0" width="6" height="4">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="9" duration="400"/>
   <frame tileid="10" duration="400"/>
  </animation>
 </tile>
 <tile id="10" x="52" y="0" width="6" height="4">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="11" type="lantern" x="58" y="0" width="4" height="8">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="12" type="lit" x="62" y="0" width="4" height="8">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="12" duration="200"/>
   <frame tileid="13" duration="200"/>
  </animation>
 </tile>
 <tile id="13" x="66" y="0" width="4" height="8">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="14" type="beacon" x="70" y="0" width="8" height="14">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="15" type="blaze" x="78" y="0" width="8" height="14">
  <image source="things.png" width="132" height="16"/>
  <animation>
   <frame tileid="15" duration="100"/>
   <frame tileid="16" duration="100"/>
   <frame tileid="17" duration="100"/>
  </animation>
 </tile>
 <tile id="16" x="86" y="0" width="8" height="14">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="17" x="94" y="0" width="8" height="14">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="18" x="102" y="0" width="13" height="16">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="19" x="115" y="0" width="8" height="6">
  <image source="things.png" width="132" height="16"/>
 </tile>
 <tile id="20" x="123" y="0" width="9" height="14">
  <image source="things.png" width="132" height="16"/>
 </tile>
</tileset>
