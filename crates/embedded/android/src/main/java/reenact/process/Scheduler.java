package reenact.process;

import android.view.Choreographer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import reenact.hooks.Clock;
import reenact.hooks.Sleeper;
import reenact.hooks.Threads;
import reenact.system.Phone;

/**
 * Moves the virtual clock. Whenever every thread of the app waits, the system takes its turn, and
 * then the clock jumps to the next moment that anyone waits for.
 */
public final class Scheduler {
  /** How long input may wait for the main thread before Android reports an ANR. */
  private static final long ANR_NANOS = 5000 * Clock.NANOS_PER_MILLI;

  /** Starting up has no input to wait for, and Android allows it longer. */
  private static final long START_NANOS = 20_000 * Clock.NANOS_PER_MILLI;

  /** Frames come at a phone's rate just after an action. Later ones only animate, and are rarer. */
  private static final int QUICK_FRAMES_MILLIS = 100;

  private static final int QUICK_FRAME_MILLIS = 16;
  private static final int SLOW_FRAME_MILLIS = 100;
  private static final long PAUSE_NANOS = 100_000;
  private static final long LONGEST_PAUSE_NANOS = 3_000_000;

  private final Phone phone;
  private final Quiet quiet;
  private long quickUntil;

  public Scheduler(Phone phone) {
    this.phone = phone;
    this.quiet = new Quiet(phone.process);
  }

  public void quickenFrames() {
    quickUntil = Clock.afterMillis(QUICK_FRAMES_MILLIS);
    Choreographer.setFrameDelay(QUICK_FRAME_MILLIS);
  }

  /** Makes the work of the app's other threads take this long, as it may on a phone. */
  public void holdWorkers(int millis) {
    if (quiet.workersHeldUntil <= Clock.uptimeNanos()) {
      quiet.workersHeldUntil = Clock.afterMillis(millis);
      phone.timers.set(quiet, millis, () -> {});
    }
  }

  /** Lets this much time pass, and more while the main thread is blocked. A crash cuts it short. */
  public void run(long millis) {
    AppProcess process = phone.process;
    long until = Clock.afterMillis(millis);
    while (!process.hasCrashed() || process.isDying()) {
      long stirs = quiet.await();
      if (process.isDying()) {
        phone.clearAwayProcess(process.hasCrashed());
        continue;
      }
      if (phone.takeTurn()) {
        continue;
      }
      MainThread main = process.main();
      boolean blocked = main != null && !main.poller().polling;
      long limit = blocked ? main.poller().busySince + patience(main) : until;
      long next = nextDeadline();
      if (Threads.stirs() != stirs) {
        // A thread of the JVM's own, such as the finalizer, has woken one of the app's.
        continue;
      }
      if (blocked && next > limit) {
        if (quiet.lasts(stirs)) {
          process.crash(Crash.notResponding(main));
        }
      } else if (next > limit) {
        Clock.advanceTo(limit);
        return;
      } else {
        advanceTo(next);
      }
    }
  }

  /** Runs work on the main thread at this very moment. Null if the process is or goes away. */
  public <T> T ask(Supplier<T> work) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    MainThread main = phone.process.main();
    phone.process.post(() -> answer.complete(work.get()));
    run(0);
    while (!answer.isDone() && main != null && main == phone.process.main()) {
      run(QUICK_FRAME_MILLIS);
    }
    return answer.getNow(null);
  }

  private static long patience(MainThread main) {
    return main.poller().turns == 0 ? START_NANOS : ANR_NANOS;
  }

  private long nextDeadline() {
    long next = phone.timers.next();
    for (Sleeper sleeper : Threads.all()) {
      next = Math.min(next, sleeper.deadline);
    }
    return next;
  }

  /** Wakes one thread, so that those due at the same moment run in the same order every time. */
  private void advanceTo(long moment) {
    Clock.advanceTo(moment);
    if (moment > quickUntil) {
      Choreographer.setFrameDelay(SLOW_FRAME_MILLIS);
    }
    for (Sleeper sleeper : Threads.all()) {
      if (sleeper.deadline <= moment) {
        sleeper.ring();
        return;
      }
    }
  }

  /** Gives up the processor until a thread of the app starts to wait, or for a moment. */
  static void pause() {
    pause(0);
  }

  /** The longer the app has been busy, the less often it is disturbed. */
  static void pause(long busyNanos) {
    LockSupport.parkNanos(Math.min(PAUSE_NANOS + busyNanos / 8, LONGEST_PAUSE_NANOS));
  }
}
