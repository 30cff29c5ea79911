package reenact.process;

import android.os.Handler;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import reenact.code.AppCode;
import reenact.hooks.ProcessEnded;
import reenact.hooks.Sleeper;
import reenact.hooks.Threads;
import reenact.link.Mirror;
import reenact.os.Databases;
import reenact.os.Loopers;
import reenact.system.Phone;

/** The app's process: the state of its classes and a group of threads, started on demand. */
public final class AppProcess {
  private static final long UNWIND_NANOS = 2_000_000_000;
  private static final int MAX_FROZEN_THREADS = 32;

  /** Takes the place of the default handler, so that the app's own cannot hide a crash. */
  private static final ThreadGroup THREADS =
      new ThreadGroup("app") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
          Sleeper sleeper = Threads.current();
          if (sleeper != null && !sleeper.ended && !(thrown instanceof ProcessEnded)) {
            Phone.current().process.crash(Crash.of(thrown));
          }
        }
      };

  /** The JVM has only a few errors with room for a stack trace to throw when its heap is full. */
  private static final int MAX_EXHAUSTIONS = 2;

  private static boolean leftTooMuchBehind;

  private final Phone phone;
  private final AppCode code;
  private final AtomicReference<Crash> crash = new AtomicReference<>();
  private volatile MainThread main;
  private volatile boolean dying;

  public AppProcess(Phone phone, AppCode code) {
    this.phone = phone;
    this.code = code;
    Threads.watch(THREADS, Thread.currentThread());
  }

  /** Whether threads that would not end make this JVM unfit for another install. */
  public static boolean leftTooMuchBehind() {
    return leftTooMuchBehind || Crash.exhaustions >= MAX_EXHAUSTIONS;
  }

  public boolean isRunning() {
    return main != null;
  }

  /** Whether it has crashed or exited, and is yet to be cleared away. */
  boolean isDying() {
    return dying;
  }

  MainThread main() {
    return main;
  }

  /** Starts the process unless it runs. */
  public void start() {
    if (main == null) {
      Doubts.forget();
      Thread.setDefaultUncaughtExceptionHandler(THREADS);
      main = new MainThread(THREADS, phone, code.loader());
      main.startAndAttach();
    }
  }

  /**
   * Calls a method of the framework's {@code IApplicationThread}, starting the process if need be.
   * The call is made from the main thread, because it takes locks that the app may hold.
   */
  public void send(String method, Object... values) {
    start();
    Object client = main.client();
    post(() -> Mirror.call(client, method, values));
  }

  public ClassLoader classLoader() {
    return main.loader;
  }

  /** Queues work on the main thread. It passes the barrier of a pending frame, as input does. */
  public void post(Runnable work) {
    Handler handler = main == null ? null : main.handler();
    if (handler != null) {
      handler.post(work);
    }
  }

  /** Queues work on the thread that stands for those on which a phone's app receives calls. */
  public void postToBinderThread(Runnable work) {
    main.binderThread.execute(work);
  }

  /** Ends the process with a failure. Only the first counts. */
  public void crash(Crash failure) {
    if (!dying) {
      crash.compareAndSet(null, failure);
    }
    exit();
  }

  /** Ends the process, from any thread. */
  public void exit() {
    dying = true;
    Sleeper self = Threads.current();
    if (self != null) {
      Threads.end(self);
    }
  }

  boolean hasCrashed() {
    return crash.get() != null;
  }

  public Crash takeCrash() {
    return crash.getAndSet(null);
  }

  /** Unwinds every thread and clears what the framework kept of the app. */
  public void end() {
    if (main == null) {
      return;
    }
    dying = true;
    unwindThreads();
    Databases.closeAll();
    code.processEnded(!Threads.all().isEmpty());
    Loopers.forgetAll();
    Statics.reset();
    main = null;
    dying = false;
  }

  private static void unwindThreads() {
    long patience = System.nanoTime() + UNWIND_NANOS;
    List<Sleeper> left;
    boolean moving;
    do {
      left = Threads.all();
      moving = false;
      for (Sleeper sleeper : left) {
        if (!sleeper.ended) {
          Threads.end(sleeper);
          moving = true;
        }
        moving |= !sleeper.isAsleep();
      }
      Scheduler.pause();
      // A thread may start another as it unwinds.
      moving |= !left.containsAll(Threads.all());
    } while (moving && System.nanoTime() < patience);
    leftTooMuchBehind |= moving || left.size() > MAX_FROZEN_THREADS;
  }
}
