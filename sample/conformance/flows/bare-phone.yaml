appId: org.example.conformance
name: A phone with no other apps
properties:
  otherApps: absent
---
# An intent that no app takes throws. The share sheet is the system's, and opens all the same.
- launchApp: { clearState: true }
- tapOn: Other apps
- tapOn: Pick a document
- assertVisible: threw ActivityNotFoundException
- tapOn: Use the camera
- assertVisible: threw ActivityNotFoundException
- tapOn: Browse a page
- assertVisible: threw ActivityNotFoundException
- tapOn: Share some text
- assertNotVisible: 'threw .*'
