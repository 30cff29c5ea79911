appId: org.example.pantry
name: Rotate while renaming
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Add examples
- longPressOn: Rice
- tapOn: Rename
- setOrientation: LANDSCAPE_LEFT
- assertVisible: Rename Rice
