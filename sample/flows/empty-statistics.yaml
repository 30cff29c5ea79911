appId: org.example.pantry
name: Open the statistics of an empty pantry
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: More options
- tapOn: Statistics
- assertVisible: 'Items: 0. Average quantity: 0.'
