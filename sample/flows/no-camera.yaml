appId: org.example.pantry
name: Take a photo on a phone with no camera app
properties:
  otherApps: absent
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: Add item
- tapOn: Take photo
- assertVisible: Choose shelf
