appId: org.example.libraries
name: Firebase, Play services and WorkManager on a phone without Play services
---
- launchApp: { clearState: true }
- assertVisible: Firebase started demo-libraries
- assertVisible: Play services are absent
- assertVisible: Location gave .*ApiException
- assertVisible: Prompt work SUCCEEDED
- assertNotVisible: Delayed work SUCCEEDED
- extendedWaitUntil:
    visible: Delayed work SUCCEEDED
    timeout: 120000
