appId: org.example.conformance
name: Services, broadcasts, time and notifications
---
# A started service is created once, and numbers its commands.
- launchApp: { clearState: true }
- tapOn: Services
- tapOn: Start
- assertVisible: create, command 1 on the main thread
- tapOn: Start
- assertVisible: command 2 on the main thread
- tapOn: Stop
- assertVisible: was running true, destroy
- tapOn: Stop
- assertVisible: was running false
- tapOn: Queue work
- assertVisible: work on the worker thread, destroy
- tapOn: Start implicitly
- assertVisible: threw IllegalArgumentException

# Binding answers later, and keeps a stopped service alive.
- launchApp: { clearState: true }
- tapOn: Services
- tapOn: Bind
- assertVisible: found true, create, onBind, connected to LocalBinder
- tapOn: Unbind
- assertVisible: onUnbind, destroy
- tapOn: Unbind
- assertVisible: threw IllegalArgumentException
- tapOn: Start
- tapOn: Bind
- assertVisible: found true, onBind, connected to LocalBinder
- tapOn: Stop
- assertVisible: was running true
- tapOn: Unbind
- assertVisible: onUnbind, destroy

# From Android 8 on, a receiver in the manifest hears no implicit broadcast.
- launchApp: { clearState: true }
- tapOn: Broadcasts
- tapOn: Explicit
- assertVisible: declared on the main thread
- tapOn: To the package
- assertVisible: declared on the main thread
- tapOn: Implicit
- assertVisible: nothing
- tapOn: Register
- tapOn: Implicit
- assertVisible: listener
- tapOn: Unregister
- tapOn: Implicit
- assertVisible: nothing
- tapOn: Unregister
- assertVisible: threw IllegalArgumentException

# An ordered broadcast goes by priority and always ends at the sender. The battery's is sticky.
- launchApp: { clearState: true }
- tapOn: Broadcasts
- tapOn: Ordered
- assertVisible: high after sender, low after high, last after low
- tapOn: Aborted
- assertVisible: high after sender, last after high
- tapOn: Battery
- assertVisible: has a level true

# Delayed work waits for its time. A cancelled alarm, and a job that needs a network, never run.
- launchApp: { clearState: true }
- tapOn: Clock
- tapOn: Schedule
- assertVisible: '2 jobs pending'
- extendedWaitUntil:
    visible: 2 jobs pending, handler, timer, sleeper, executor, alarm, job
    timeout: 240000

# A notification outlives the process, opens the app, and then cancels itself.
- launchApp: { clearState: true }
- tapOn: Notifications
- tapOn: Notify
- tapOn: Count
- assertVisible: '1 showing'
- tapOn: Cancel
- tapOn: Count
- assertVisible: '0 showing'
- tapOn: Notify
- pressKey: Home
- killApp
- swipe: { start: '50%,0%', end: '50%,60%' }
- tapOn: Letter for you
- assertVisible: 'Entered as .Entrance with letter:1'
- back
- launchApp: { stopApp: false }
- tapOn: Count
- assertVisible: '0 showing'

# A foreground service shows its notification for as long as it runs.
- launchApp: { clearState: true }
- tapOn: Notifications
- tapOn: Start foreground
- assertVisible: in the foreground
- tapOn: Count
- assertVisible: '1 showing'
- tapOn: Stop foreground
- tapOn: Count
- assertVisible: '0 showing'
