<?xml version="1.0" encoding="UTF-8"?>
<!-- With one workspace, no turn of the wheel can hide the apps. -->
<channel name="xfwm4" version="1.0">
  <property name="general" type="empty">
    <property name="workspace_count" type="int" value="1"/>
    <property name="use_compositing" type="bool" value="false"/>
  </property>
</channel>
