package reenact.process;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import reenact.hooks.Clock;
import reenact.hooks.Sleeper;
import reenact.hooks.Threads;

/** Waits until no thread of the app has anything to do at the present virtual moment. */
final class Quiet {
  private static final long SECOND = 1_000_000_000;

  /** How often to look at threads that stay busy. Looking sooner would cost more than it saves. */
  private static final long INSPECTION_NANOS = SECOND / 4;

  /** A busy host gives every thread some time within this many looks. */
  private static final int STARVED_LOOKS = 8;

  private static final long GRACE_NANOS = SECOND / 20;
  private static final long LOCK_INSPECTION_NANOS = SECOND / 500;

  /** The processor time after which a thread is left to run on while the clock moves. */
  private static final long BACKGROUND_NANOS = 4 * SECOND;

  /** The same for a thread that waits on the host. */
  private static final long WALL_NANOS = 15 * SECOND;

  /** Android allows one message 5 s; this leaves room for the JVM's cold start. */
  private static final long MAIN_NANOS = 10 * SECOND;

  /** A thread that has run this long may be spinning for another, so the others get to run too. */
  private static final long TURN_NANOS = 2 * SECOND;

  /** Threads that keep waking each other must not stop the clock. */
  private static final int TURNS_PER_MOMENT = 20_000;

  private final AppProcess process;
  private final Set<Thread> leftRunning = Collections.newSetFromMap(new WeakHashMap<>());

  /** Until then only the main thread gets turns, unless it waits for another. */
  long workersHeldUntil;

  /** A thread's use of the processor during one wait, not counting the translation of its code. */
  private static final class Usage {
    long last = -1;
    long total;
    long turn;
    int idleLooks;
  }

  Quiet(AppProcess process) {
    this.process = process;
  }

  /** Gives ready threads their turns until there is none. Returns the count of stirs by then. */
  long await() {
    for (int turns = 0; turns < TURNS_PER_MOMENT; turns++) {
      long stirs = awaitStillness();
      if (process.isDying() || !giveTurn()) {
        return stirs;
      }
    }
    return awaitStillness();
  }

  /** The oldest goes first, unless it has stepped aside. */
  private boolean giveTurn() {
    List<Sleeper> queue = Threads.all();
    MainThread main = process.main();
    if (Clock.uptimeNanos() < workersHeldUntil && main != null && main.poller().polling) {
      queue.removeIf(sleeper -> sleeper.thread != main);
    }
    queue.sort(Comparator.comparing(sleeper -> sleeper.polite));
    for (Sleeper sleeper : queue) {
      if (sleeper.giveTurn()) {
        return true;
      }
    }
    return false;
  }

  private long awaitStillness() {
    long start = System.nanoTime();
    long inspected = start;
    Map<Thread, Usage> usage = new HashMap<>();
    while (!process.isDying()) {
      long stirs = Threads.stirs();
      List<Sleeper> busy = busy();
      long now = System.nanoTime();
      boolean still = busy.isEmpty() || now - start > LOCK_INSPECTION_NANOS && areLockedOut(busy);
      // A second look catches a thread that was woken behind the first.
      if (still && busy().equals(busy) && Threads.stirs() == stirs) {
        return stirs;
      }
      if (now - inspected > INSPECTION_NANOS) {
        inspected = now;
        busy.forEach(sleeper -> inspect(sleeper, usage, now - start));
      }
      if (!still) {
        Scheduler.pause(now - start);
      }
    }
    return Threads.stirs();
  }

  /** Whether the quiet holds for a while of real time, in which the JVM's own threads may act. */
  boolean lasts(long stirs) {
    long until = System.nanoTime() + GRACE_NANOS;
    while (System.nanoTime() < until && Threads.stirs() == stirs) {
      Scheduler.pause();
    }
    return await() == stirs && !process.main().poller().polling;
  }

  private List<Sleeper> busy() {
    List<Sleeper> busy = new ArrayList<>();
    for (Sleeper sleeper : Threads.all()) {
      if (!sleeper.ended && !sleeper.isAsleep() && !leftRunning.contains(sleeper.thread)) {
        busy.add(sleeper);
      }
    }
    return busy;
  }

  /** Whether each wants a monitor that a waiting thread of the app holds. */
  private static boolean areLockedOut(List<Sleeper> busy) {
    if (busy.stream().anyMatch(sleeper -> sleeper.thread.getState() != Thread.State.BLOCKED)) {
      return false;
    }
    for (Sleeper sleeper : busy) {
      ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(sleeper.thread.getId());
      long owner = info == null ? -1 : info.getLockOwnerId();
      if (owner < 0
          || info.getLockName().startsWith(Sleeper.class.getName())
          || Threads.all().stream()
              .noneMatch(
                  other ->
                      other.thread.getId() == owner
                          && other.thread.getState() != Thread.State.RUNNABLE)) {
        return false;
      }
    }
    return true;
  }

  private void inspect(Sleeper sleeper, Map<Thread, Usage> all, long waited) {
    Usage usage = all.computeIfAbsent(sleeper.thread, thread -> new Usage());
    long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(sleeper.thread.getId());
    if (usage.last >= 0 && !isLoadingClass(sleeper.thread)) {
      usage.total += used - usage.last;
    }
    usage.idleLooks = used == usage.last ? usage.idleLooks + 1 : 0;
    if (waitsUnseen(sleeper.thread, usage.idleLooks) || usage.total > TURN_NANOS) {
      Threads.all().forEach(Sleeper::giveTurn);
    }
    usage.last = used;
    MainThread main = process.main();
    if (sleeper.thread != main) {
      if (usage.total > BACKGROUND_NANOS
          || waited > WALL_NANOS && !isLoadingClass(sleeper.thread)) {
        leftRunning.add(sleeper.thread);
      }
    } else if (usage.turn != main.poller().turns) {
      usage.turn = main.poller().turns;
      usage.total = 0;
    } else if (usage.total > MAIN_NANOS) {
      process.crash(Crash.notResponding(main));
    }
  }

  /** Whether it waits on the host, for a lock or for a class, and is not just short of a core. */
  private static boolean waitsUnseen(Thread thread, int idleLooks) {
    if (idleLooks == 0) {
      return false;
    }
    StackTraceElement[] frames = thread.getStackTrace();
    return idleLooks >= STARVED_LOOKS
        || thread.getState() == Thread.State.BLOCKED
        || frames.length > 0 && frames[0].isNativeMethod();
  }

  private static boolean isLoadingClass(Thread thread) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getMethodName().equals("loadClass")) {
        return true;
      }
    }
    return false;
  }
}
