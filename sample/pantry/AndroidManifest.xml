<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="org.example.pantry"
    android:versionCode="14"
    android:versionName="1.4">

  <uses-permission android:name="android.permission.READ_CONTACTS" />

  <application
      android:icon="@drawable/ic_jar"
      android:label="@string/app_name"
      android:theme="@style/Pantry">
    <activity android:name=".PantryActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".EditorActivity" android:label="@string/item" />
    <activity android:name=".ShelfActivity" android:label="@string/shelves" />
    <activity android:name=".ShoppingListActivity" android:label="@string/shopping_list" />
    <activity android:name=".StatisticsActivity" android:label="@string/statistics" />
    <activity android:name=".SettingsActivity" android:label="@string/settings" />
    <provider
        android:name=".ItemProvider"
        android:authorities="org.example.pantry.items"
        android:exported="false" />
  </application>
</manifest>
