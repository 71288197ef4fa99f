<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="indoor_tiles" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="indoor_tiles.png" width="256" height="80"/>
</tileset>
