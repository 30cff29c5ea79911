appId: org.example.conformance
name: Lifecycles, results, tasks and saved state
---
# A process starts its providers before its Application's onCreate.
- launchApp: { clearState: true }
- assertVisible: attach, provider, application

# The lifecycle, as one activity gives way to another and comes back.
- launchApp: { clearState: true }
- tapOn: Lifecycle
- assertVisible: A create, A start, A resume
- tapOn: Open B
- assertVisible: A pause, B create, B start, B resume, A stop
- tapOn: Clear
- back
- assertVisible: B pause, A restart, A start, A resume, B stop, B destroy
- tapOn: Clear
- pressKey: Home
- launchApp: { stopApp: false }
- assertVisible: A pause, A stop, A restart, A start, A resume
- tapOn: Recreate
- assertVisible: A pause, A stop, A destroy, A create, A start, A restore, A resume
- tapOn: Open brief
- assertVisible: 'A pause, Brief create, (A resume, Brief destroy|Brief destroy, A resume)'

# An activity with a dialog's theme pauses the one behind it; a dialog does not.
- launchApp: { clearState: true }
- tapOn: Lifecycle
- tapOn: Open floating
- assertVisible: A pause, Floating create, Floating start, Floating resume
- tapOn: Clear
- back
- assertVisible: Floating pause, A resume, Floating stop, Floating destroy
- tapOn: Show dialog
- assertVisible: A dialog
- back
- assertVisible: nothing

# Rotation recreates an activity, unless it handles the change; one behind follows on its return.
- launchApp: { clearState: true }
- tapOn: Lifecycle
- tapOn: Clear
- setOrientation: LANDSCAPE_LEFT
- assertVisible: A pause, A stop, A destroy, A create, A start, A restore, A resume
- tapOn: Open steady
- tapOn: Clear
- setOrientation: PORTRAIT
- assertVisible: Steady is now portrait
- tapOn: Clear
- back
- assertVisible: 'Steady pause, .*A destroy, A create, A start, A restore, A resume.*'

# A result arrives before onResume, and a fragment's goes to the fragment alone.
- launchApp: { clearState: true }
- tapOn: Results
- tapOn: Ask
- assertVisible: 'Asked by .Results'
- tapOn: Answer
- assertVisible: activity 7 ok yes, resume
- tapOn: Ask
- back
- assertVisible: activity 7 cancelled no data, resume
- tapOn: Ask by fragment
- tapOn: Answer
- assertVisible: fragment 9 ok yes, resume
- tapOn: Ask
- tapOn: Forward
- tapOn: Answer
- assertVisible: activity 7 ok yes, resume

# A result outlives the process that asked for it. A new task cannot return one.
- launchApp: { clearState: true }
- tapOn: Results
- tapOn: Ask
- pressKey: Home
- killApp
- launchApp: { stopApp: false }
- tapOn: Answer
- assertVisible: activity 7 ok yes, resume
- tapOn: Ask in new task
- assertVisible: Asked by nobody
- assertVisible: 'activity 8 cancelled no data.*'

# Launch modes and intent flags. Screens are numbered in order of creation.
- launchApp: { clearState: true }
- tapOn: Launches
- tapOn: Standard
- assertVisible: Plain 2
- tapOn: Single top
- tapOn: Single top
- assertVisible: Top 3
- assertVisible: new intent
- tapOn: Single task
- tapOn: Another
- assertVisible: Other 5
- tapOn: Single task
- assertVisible: Task 4
- assertVisible: new intent
- back
- assertVisible: Top 3
- tapOn: Clear and reuse
- assertVisible: Plain 2
- assertVisible: new intent
- tapOn: Another
- tapOn: Clear top
- assertVisible: Plain 7
- back
- assertVisible: Plain 1
- tapOn: Another
- tapOn: Reorder
- assertVisible: Plain 1
- back
- assertVisible: Other 8
- tapOn: No history
- tapOn: Another
- assertVisible: Other 10
- back
- assertVisible: Other 8
- tapOn: Single instance
- assertVisible: Lone 11 at the root
- tapOn: Another
- assertVisible: Other 12
- tapOn: Single instance
- assertVisible: Lone 11 at the root
- back
- assertVisible: Other 12
- tapOn: Undeclared
- assertVisible: threw ActivityNotFoundException
- tapOn: Clear task
- assertVisible: Plain 13 at the root
- tapOn: Standard
- tapOn: Finish affinity
- assertNotVisible: 'Plain .*'
- launchApp: { stopApp: false }
- assertVisible: Topics screen

# An alias keeps its own name in the intent, and a link starts a stopped app.
- launchApp: { clearState: true }
- tapOn: Alias
- assertVisible: 'Entered as .SideDoor with null'
- stopApp
- openLink: conformance://open/item/7
- assertVisible: 'Entered as .Entrance with conformance://open/item/7'

# Activities nested in tabs have lifecycles and get results.
- launchApp: { clearState: true }
- tapOn: Tabs
- assertVisible: A screen
- tapOn: Clear
- tapOn: Right tab
- assertVisible: B screen
- assertVisible: A pause, B create, B start, B resume
- tapOn: Results tab
- tapOn: Ask
- tapOn: Answer
- assertVisible: activity 7 ok yes, resume

# What outlives a change of configuration, the death of the process, and a forced stop.
- launchApp: { clearState: true }
- tapOn: Saved state
- tapOn: Count
- tapOn: Draft
- inputText: half a thought
- tapOn: Count
- setOrientation: LANDSCAPE_LEFT
- assertVisible: bundle 2, retained 2, process 2, disk 2
- assertVisible: half a thought
- assertVisible: nothing
- tapOn: Resources
- assertVisible: landscape day
- setOrientation: PORTRAIT
- setDarkMode: enabled
- tapOn: Resources
- assertVisible: portrait night
- setDarkMode: disabled
- tapOn: Resources
- assertVisible: portrait day
- pressKey: Home
- killApp
- launchApp: { stopApp: false }
- assertVisible: bundle 2, retained 0, process 0, disk 2
- assertVisible: half a thought
- assertVisible: attach, provider, application
- launchApp
- tapOn: Saved state
- assertVisible: bundle 0, retained 0, process 0, disk 2
- launchApp: { clearState: true }
- tapOn: Saved state
- assertVisible: bundle 0, retained 0, process 0, disk 0

# Typing goes key by key, through the field's input type and filters.
- launchApp: { clearState: true }
- tapOn: Keyboard
- tapOn: Anything
- inputText: 'aé中😀'
- assertVisible: '<a>, <aé>, <aé中>, <aé中😀>'
- eraseText: 1
- assertVisible: '.*, <aé中>'
- pressKey: Enter
- assertVisible: Focus on Digits
- inputText: '1a-2'
- assertVisible: '<1>, <12>'
- tapOn: Short capitals
- inputText: abcd
- assertVisible: '(?-i)<A>, <AB>, <ABC>'
- tapOn: Secret
- inputText: pw
- assertVisible: '<p>, <pw>'
- assertNotVisible: pw
- tapOn: Lines
- inputText: a
- pressKey: Enter
- inputText: b
- assertVisible: '<a>, <a/>, <a/b>'
- tapOn: Query
- inputText: q
- pressKey: Enter
- assertVisible: '<q>, search'
