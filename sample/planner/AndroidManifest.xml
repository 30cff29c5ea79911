<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="org.example.planner"
    android:versionCode="1"
    android:versionName="1.0">

  <application android:label="@string/app_name" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".TasksActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".NotesActivity" android:label="Notes" />
    <activity android:name=".HolidaysActivity" android:label="Holidays" />
    <activity android:name=".BudgetActivity" android:label="Budget" />
    <activity android:name=".SettingsActivity" android:label="Settings" />
    <activity android:name=".TagsActivity" android:label="Tags" />
    <activity android:name=".ToolsActivity" android:label="Tools" />
    <activity android:name=".AgendaActivity" android:label="Agenda" />
    <activity android:name=".WeekActivity" android:label="Week" />
  </application>
</manifest>
