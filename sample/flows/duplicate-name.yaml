appId: org.example.pantry
name: Add an item that is already there
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Add examples
- tapOn: Add item
- tapOn: { id: name }
- inputText: Rice
- tapOn: Save
- assertVisible: Choose shelf
