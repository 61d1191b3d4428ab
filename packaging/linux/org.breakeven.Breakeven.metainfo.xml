<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.breakeven.Breakeven</id>
  <name>Breakeven</name>
  <summary>See whether training is faster on the CPU or the GPU</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>Breakeven races your processor against your graphics card on small neural networks, and shows who wins, from which batch size and model width on, and why.</p>
  </description>
  <launchable type="desktop-id">breakeven.desktop</launchable>
  <provides>
    <binary>breakeven</binary>
    <binary>breakeven-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
