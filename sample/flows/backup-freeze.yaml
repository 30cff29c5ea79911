appId: org.example.pantry
name: Back up from the settings
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: More options
- tapOn: Settings
- tapOn: Back up now
- assertVisible: Backup saved
