<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things_wide" tilewidth="208" tileheight="32" tilecount="2" columns="2">
 <image source="things_wide.png" width="416" height="32"/>
</tileset>
