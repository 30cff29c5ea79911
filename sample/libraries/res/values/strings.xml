<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">Libraries</string>
  <!-- Firebase starts by itself when it finds these. They belong to no project. -->
  <string name="google_app_id">1:0:android:0</string>
  <string name="project_id">demo-libraries</string>
</resources>
