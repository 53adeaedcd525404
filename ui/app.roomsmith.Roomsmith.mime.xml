<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-roomsmith-room">
    <comment>Roomsmith room</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.roomsmith.Roomsmith"/>
    <glob pattern="*.room"/>
  </mime-type>
</mime-info>
