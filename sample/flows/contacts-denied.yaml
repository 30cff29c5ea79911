appId: org.example.pantry
name: Deny the contacts permission
---
- launchApp:
    clearState: true
    permissions: { all: unset }
- tapOn: Start empty
- tapOn: More options
- tapOn: Shopping list
- tapOn: Send to a contact
- tapOn: { id: '.*:id/permission_deny_button' }
- assertVisible: Nothing is running low
