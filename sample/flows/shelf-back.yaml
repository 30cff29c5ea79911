appId: org.example.pantry
name: Back out of the shelf list
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: Add item
- tapOn: Choose shelf
- assertVisible: Freezer
- back
- assertVisible: Choose shelf
