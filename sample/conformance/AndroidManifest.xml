<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="org.example.conformance"
    android:versionCode="1"
    android:versionName="1">

  <uses-sdk android:minSdkVersion="26" />
  <uses-permission android:name="android.permission.ACCESS_COARSE_LOCATION" />
  <uses-permission android:name="android.permission.ACCESS_FINE_LOCATION" />
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
  <uses-permission android:name="android.permission.BLUETOOTH" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE_DATA_SYNC" />
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.NFC" />
  <uses-permission android:name="android.permission.POST_NOTIFICATIONS" />
  <uses-permission android:name="android.permission.READ_CALENDAR" />
  <uses-permission android:name="android.permission.READ_CONTACTS" />
  <uses-permission android:name="android.permission.READ_EXTERNAL_STORAGE" />
  <uses-permission android:name="android.permission.READ_MEDIA_AUDIO" />
  <uses-permission android:name="android.permission.READ_MEDIA_IMAGES" />
  <uses-permission android:name="android.permission.SCHEDULE_EXACT_ALARM" />
  <uses-permission android:name="android.permission.USE_EXACT_ALARM" />
  <uses-permission android:name="android.permission.WRITE_CALENDAR" />
  <uses-permission android:name="android.permission.WRITE_CONTACTS" />
  <uses-permission android:name="android.permission.WRITE_EXTERNAL_STORAGE" />

  <application
      android:name=".Startup"
      android:label="@string/app_name"
      android:theme="@style/Plain">
    <uses-library android:name="org.apache.http.legacy" android:required="false" />

    <activity android:name=".Topics" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>

    <activity android:name=".Lifecycle$A" />
    <activity android:name=".Lifecycle$B" />
    <activity
        android:name=".Lifecycle$Floating"
        android:theme="@android:style/Theme.Material.Light.Dialog.NoActionBar" />
    <activity
        android:name=".Lifecycle$Steady"
        android:configChanges="orientation|screenSize|screenLayout|smallestScreenSize" />
    <activity android:name=".Lifecycle$Brief" />

    <activity android:name=".Results" />
    <activity android:name=".Results$Question" />

    <activity android:name=".Launches$Plain" />
    <activity android:name=".Launches$Other" />
    <activity android:name=".Launches$Top" android:launchMode="singleTop" />
    <activity android:name=".Launches$Task" android:launchMode="singleTask" />
    <activity android:name=".Launches$Lone" android:launchMode="singleInstance" />
    <activity android:name=".Launches$Fleeting" android:noHistory="true" />

    <activity android:name=".Entrance" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <category android:name="android.intent.category.BROWSABLE" />
        <data android:scheme="conformance" android:host="open" />
      </intent-filter>
      <intent-filter>
        <action android:name="android.intent.action.SEND" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:mimeType="*/*" />
      </intent-filter>
    </activity>
    <activity-alias android:name=".SideDoor" android:targetActivity=".Entrance" />

    <activity android:name=".Tabs" />
    <activity android:name=".SavedState" />
    <activity android:name=".Keyboard" android:windowSoftInputMode="stateHidden" />
    <activity android:name=".Services" />
    <activity android:name=".Broadcasts" />
    <activity android:name=".Clock" />
    <activity android:name=".Notifications" />
    <activity android:name=".Permissions" />
    <activity android:name=".Content" />
    <activity android:name=".Hardware" />
    <activity android:name=".Secrets" />
    <activity android:name=".Platform" />
    <activity android:name=".Language" />
    <activity android:name=".Surroundings" />
    <activity android:name=".OtherApps" />
    <activity android:name=".Sounds" />
    <activity android:name=".Reordering" />
    <activity android:name=".Excesses" />
    <activity android:name=".Faults" />
    <activity android:name=".Reach" />

    <service android:name=".Services$Watched" />
    <service android:name=".Services$Queued" />
    <service android:name=".Notifications$Foreground" android:foregroundServiceType="dataSync" />
    <service android:name=".Clock$Job" android:permission="android.permission.BIND_JOB_SERVICE" />
    <service android:name=".Authenticator" android:exported="false">
      <intent-filter>
        <action android:name="android.accounts.AccountAuthenticator" />
      </intent-filter>
      <meta-data
          android:name="android.accounts.AccountAuthenticator"
          android:resource="@xml/authenticator" />
    </service>

    <receiver android:name=".Broadcasts$Declared" android:exported="false">
      <intent-filter>
        <action android:name="org.example.conformance.PING" />
      </intent-filter>
    </receiver>
    <receiver android:name=".Clock$Alarm" android:exported="false" />

    <provider
        android:name=".Startup$Provider"
        android:authorities="org.example.conformance.startup"
        android:exported="false" />
  </application>
</manifest>
