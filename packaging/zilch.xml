<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Other systems' files end in .pkg too, so a package is known by its signature alone. -->
  <mime-type type="application/x-vgs-zero-package">
    <comment>VGS-Zero game</comment>
    <icon name="zilch"/>
    <magic priority="80">
      <match type="string" offset="0" value="VGS0PKG\0"/>
    </magic>
  </mime-type>
</mime-info>
