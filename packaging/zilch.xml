<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-vgs-zero-package">
    <comment>VGS-Zero game</comment>
    <icon name="zilch"/>
    <!-- macOS's archives have this ending too, so the signature decides. -->
    <glob pattern="*.pkg"/>
    <magic priority="80">
      <match type="string" offset="0" value="VGS0PKG\0"/>
    </magic>
  </mime-type>
</mime-info>
