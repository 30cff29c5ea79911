appId: org.example.pantry
name: Save an item with no quantity
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: Add item
- tapOn: { id: quantity }
- eraseText
- tapOn: Save
- assertVisible: { id: quantity }
