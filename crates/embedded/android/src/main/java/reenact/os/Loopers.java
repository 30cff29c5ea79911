package reenact.os;

import android.os.Looper;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import reenact.hooks.Clock;
import reenact.hooks.Threads;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;

/** The native side of message queues and of the system clock. */
public final class Loopers {
  /** A looper that handles this many messages in a row has used up a frame's time. */
  private static final int MESSAGES_PER_FRAME = 200;

  private static final int FRAME_MILLIS = 16;

  /** A queue's thread, and what it is doing. */
  public static final class Poller {
    private final Thread thread = Thread.currentThread();
    private int messagesInRow;

    /** It waits for a message. */
    public volatile boolean polling;

    /** When it last took a message, in nanoseconds of uptime. */
    public volatile long busySince = Clock.uptimeNanos();

    /** Changes whenever it takes a message. */
    public volatile long turns;
  }

  private static final Map<Long, Poller> POLLERS = new ConcurrentHashMap<>();
  private static final AtomicLong POINTERS = new AtomicLong();

  private Loopers() {}

  public static Poller pollerOf(Object queue) {
    return POLLERS.get(Mirror.<Long>get(queue, "mPtr"));
  }

  public static void forgetAll() {
    POLLERS.clear();
  }

  @Replaces("android.os.MessageQueue#nativeInit")
  static Object create(Call call) {
    long pointer = POINTERS.incrementAndGet();
    POLLERS.put(pointer, new Poller());
    return pointer;
  }

  @Replaces("android.os.MessageQueue#nativeDestroy")
  static void destroy(Call call) {
    POLLERS.remove(call.wide(0));
  }

  @Replaces("android.os.MessageQueue#nativePollOnce")
  static void poll(Call call) throws InterruptedException {
    Threads.checkAlive();
    Poller poller = POLLERS.get(call.wide(0));
    int timeout = call.integer(0);
    boolean interrupted = Thread.interrupted();
    poller.polling = true;
    if (timeout != 0) {
      long before = Clock.uptimeNanos();
      LockSupport.parkNanos(timeout < 0 ? Clock.NEVER : timeout * Clock.NANOS_PER_MILLI);
      poller.messagesInRow = Clock.uptimeNanos() > before ? 0 : poller.messagesInRow;
    } else if (++poller.messagesInRow > MESSAGES_PER_FRAME) {
      poller.messagesInRow = 0;
      Threads.sleep(FRAME_MILLIS);
    } else if (Looper.getMainLooper().isCurrentThread()) {
      // On a phone, a worker is usually under way before the main thread takes its next message.
      Threads.stepAside();
    }
    poller.busySince = Clock.uptimeNanos();
    poller.turns++;
    poller.polling = false;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Replaces("android.os.MessageQueue#nativeWake")
  static void wake(Call call) {
    Poller poller = POLLERS.get(call.wide(0));
    if (poller != null) {
      LockSupport.unpark(poller.thread);
    }
  }

  @Replaces("android.os.SystemClock#uptimeMillis elapsedRealtime currentThreadTimeMillis")
  static Object millis(Call call) {
    return Clock.uptimeMillis();
  }

  @Replaces("android.os.SystemClock#uptimeNanos elapsedRealtimeNanos")
  static Object nanos(Call call) {
    return Clock.uptimeNanos();
  }
}
