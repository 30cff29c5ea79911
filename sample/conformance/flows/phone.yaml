appId: org.example.conformance
name: What a phone has around an app
---
# A runtime permission is denied until the user allows it in the system's dialog.
- launchApp: { clearState: true, permissions: { all: unset } }
- tapOn: Permissions
- tapOn: Check
- assertVisible: contacts denied, rationale false, internet granted
- tapOn: Use contacts
- assertVisible: threw SecurityException
- tapOn: Use location
- assertVisible: threw SecurityException
- tapOn: Request undeclared
- assertVisible: request 6 denied
- tapOn: Request
- tapOn: { id: '.*:id/permission_deny_button' }
- assertVisible: request 5 denied
- tapOn: Check
- assertVisible: contacts denied, rationale true, internet granted
- tapOn: Request
- tapOn: { id: '.*:id/permission_allow_button' }
- assertVisible: request 5 granted
- tapOn: Use contacts
- assertVisible: queried
- tapOn: Request
- assertVisible: request 5 granted

# Shared storage is mounted, and the media provider knows the pictures and sounds on it.
- launchApp: { clearState: true }
- tapOn: Content
- tapOn: Storage
- assertVisible: mounted, kept in files, kept in Download, sdcard true
- tapOn: Pictures
- assertVisible: 'image/.+, decoded true'
- tapOn: Audio
- assertVisible: 'type audio/.+'

# What an app puts in the contacts, the calendar and the clipboard, it finds there.
- launchApp: { clearState: true }
- tapOn: Content
- tapOn: Contacts
- assertVisible: found Ada Example
- tapOn: Calendar
- assertVisible: found Picnic
- tapOn: Clipboard
- assertVisible: pasted copied, changed

# The phone lies somewhere, at rest, with its radios off.
- launchApp: { clearState: true }
- tapOn: Hardware
- tapOn: Locate
- assertVisible: fix from gps with accuracy true
- tapOn: Satellites
- assertVisible: 12 satellites, number 2 of GLONASS true
- tapOn: Sense
- assertVisible: gravity about 10
- tapOn: Radios
- assertVisible: bluetooth on false, nfc on false, network null

# Accounts and keys outlive the process, and go with the app.
- launchApp: { clearState: true }
- tapOn: Secrets
- tapOn: Add account
- assertVisible: added true
- tapOn: Add account
- assertVisible: added false
- tapOn: Get token
- assertVisible: mail token of ada
- tapOn: Encrypt
- assertVisible: decrypted plain words
- tapOn: Sign
- assertVisible: verified true
- launchApp
- tapOn: Secrets
- tapOn: List
- assertVisible: ada with pw, 2 keys
- launchApp: { clearState: true }
- tapOn: Secrets
- tapOn: List
- assertVisible: '0 keys'

# Android's own libraries are there, and its rules about threads and windows hold.
- launchApp: { clearState: true }
- tapOn: Platform
- tapOn: Apache HTTP
- assertVisible: 'POST a=b\+c, 0 cookies'
- tapOn: JSON
- assertVisible: '\{"b":1,"a":\[true\]\}'
- tapOn: XML
- assertVisible: jar of jam
- tapOn: Handler off main
- assertVisible: threw RuntimeException
- tapOn: View off main
- assertVisible: threw CalledFromWrongThreadException
- tapOn: Dialog with no token
- assertVisible: threw BadTokenException

# The document picker and the camera return a result, or are cancelled.
- launchApp: { clearState: true }
- tapOn: Other apps
- tapOn: Pick a document
- back
- assertVisible: request 1 cancelled
- tapOn: Pick a document
- tapOn: '.+\.txt'
- assertVisible: 'content text/plain, named .+\.txt, readable true'
- tapOn: Use the camera
- back
- assertVisible: request 2 cancelled
- tapOn: Use the camera
- tapOn: Shutter
- assertVisible: thumbnail true

# Back returns from the browser and the share sheet. No app takes an unknown action.
- launchApp: { clearState: true }
- tapOn: Other apps
- tapOn: Browse a page
- assertNotVisible: OtherApps screen
- back
- assertVisible: OtherApps screen
- tapOn: Share some text
- assertNotVisible: OtherApps screen
- back
- assertVisible: OtherApps screen
- tapOn: Unknown action
- assertVisible: threw ActivityNotFoundException

# The translated code computes what Java says.
- launchApp: { clearState: true }
- tapOn: Language
- tapOn: Numbers
- assertVisible: 93 15 -3 -32, 54687500 -1 -1589934592, 3.5 -35000000000 true false
- tapOn: Arrays
- assertVisible: -1.5 2.25 aéz, 1099511627776 -9223372036854775808 19
- tapOn: Branches
- assertVisible: total 10121
- tapOn: Defaults
- assertVisible: hello!
- tapOn: Locales
- assertVisible: all named true
- tapOn: Remove last
- assertVisible: left 2
- tapOn: Remove middle
- assertVisible: threw ConcurrentModificationException
- tapOn: Sleep
- extendedWaitUntil: { visible: slept a minute, timeout: 61000 }

# The framework's pool works in each new process.
- repeat:
    times: 3
    commands:
      - launchApp: { clearState: true }
      - tapOn: Surroundings
      - tapOn: Pooled work
      - assertVisible: worked
- tapOn: Fetch
- assertVisible: threw UnknownHostException
- tapOn: Fetch here
- assertVisible: threw NetworkOnMainThreadException
- tapOn: Media type
- assertVisible: image/png
- tapOn: Closed folder
- assertVisible: listed null
- tapOn: Play
- assertVisible: playing true
- tapOn: All columns
- assertVisible: has composer true
- tapOn: Invalidate
- assertVisible: invalidated

- launchApp
- tapOn: Sounds
- tapOn: Duration
- assertVisible: lasts true
- tapOn: Equaliser
- assertVisible: level 1500, band 4, Normal
- tapOn: Picture
- assertVisible: red true
- tapOn: Stand-in canvas
- assertVisible: saved

# Each process initialises its classes anew, in Java's order.
- repeat:
    times: 2
    commands:
      - launchApp
      - tapOn: Language
      - tapOn: Statics
      - assertVisible: 1 new x, parent, child, named, field 7, same true, ExceptionInInitializerError, waited true
      - tapOn: Statics
      - assertVisible: 2 used xx, field 7, same true, NoClassDefFoundError, waited true
