<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">Planner</string>
  <string name="backup_complete">Backup complete</string>
</resources>
