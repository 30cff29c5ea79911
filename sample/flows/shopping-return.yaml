appId: org.example.pantry
name: Leave the shopping list and return to it
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Add examples
- tapOn: More options
- tapOn: Shopping list
- pressKey: Home
- launchApp:
    stopApp: false
    permissions: { all: unset }
- assertVisible: Send to a contact
