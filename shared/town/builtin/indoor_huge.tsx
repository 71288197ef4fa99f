<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="indoor_huge" tilewidth="160" tileheight="128" tilecount="4" columns="4">
 <image source="indoor_huge.png" width="640" height="128"/>
</tileset>
