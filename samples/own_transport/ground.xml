<?xml version="1.0" encoding="UTF-8"?>
<!-- What to add to an IEEE 1516-2010 FOM. The stand-in RTI does not read it. -->
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <interactions>
    <interactionClass>
      <name>HLAinteractionRoot</name>
      <interactionClass>
        <name>GroundMessage</name>
        <sharing>PublishSubscribe</sharing>
        <dimensions>
          <dimension>GroundEast</dimension>
          <dimension>GroundNorth</dimension>
          <dimension>GroundReader</dimension>
        </dimensions>
        <transportation>HLAbestEffort</transportation>
        <order>Receive</order>
        <parameter>
          <name>Payload</name>
          <dataType>HLAopaqueData</dataType>
        </parameter>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dimensions>
    <dimension>
      <name>GroundEast</name>
      <dataType>HLAinteger32BE</dataType>
      <upperBound>1024</upperBound>
      <normalization>The zone's x plus 512, kept from 0 to 1023</normalization>
      <value>[0..1024)</value>
    </dimension>
    <dimension>
      <name>GroundNorth</name>
      <dataType>HLAinteger32BE</dataType>
      <upperBound>1024</upperBound>
      <normalization>The zone's y plus 512, kept from 0 to 1023</normalization>
      <value>[0..1024)</value>
    </dimension>
    <dimension>
      <name>GroundReader</name>
      <dataType>HLAinteger32BE</dataType>
      <upperBound>1024</upperBound>
      <normalization>The reader's writer id, modulo 1024</normalization>
      <value>[0..1024)</value>
    </dimension>
  </dimensions>
</objectModel>
