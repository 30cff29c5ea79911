package reenact.process;

import android.app.ActivityThread;
import android.app.IApplicationThread;
import android.os.Build;
import android.os.Handler;
import android.os.Looper;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import reenact.link.Mirror;
import reenact.os.Loopers;
import reenact.system.Phone;

/** The app's main thread: the framework's own {@code ActivityThread} on its own looper. */
final class MainThread extends Thread {
  /** A phone gives its main thread 8 MB; the JVM's frames are no smaller. */
  private static final long STACK_BYTES = 8 << 20;

  final ClassLoader loader;
  final Executor binderThread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "Binder"));
  private final Phone phone;
  private final CompletableFuture<IApplicationThread> client = new CompletableFuture<>();
  private volatile Handler handler;
  private volatile Loopers.Poller poller;

  MainThread(ThreadGroup group, Phone phone, ClassLoader loader) {
    super(group, null, "main", STACK_BYTES);
    this.phone = phone;
    this.loader = loader;
    setContextClassLoader(loader);
  }

  /** Returns once messages can be sent. They are handled after the application is created. */
  void startAndAttach() {
    start();
    client.join();
  }

  IApplicationThread client() {
    return client.join();
  }

  Handler handler() {
    return handler;
  }

  Loopers.Poller poller() {
    return poller;
  }

  @Override
  @SuppressWarnings("deprecation")
  public void run() {
    ActivityThread thread;
    try {
      Looper.prepareMainLooper();
      poller = Loopers.pollerOf(Looper.myQueue());
      handler = new Handler(Looper.myLooper(), null, true);
      thread = Mirror.make(ActivityThread.class);
      Mirror.set(ActivityThread.class, "sMainThreadHandler", Mirror.call(thread, "getHandler"));
      Mirror.set(ActivityThread.class, "sCurrentActivityThread", thread);
      if (Build.VERSION.SDK_INT >= 31) {
        Mirror.set(
            thread,
            "mConfigurationController",
            Mirror.make(Mirror.type("android.app.ConfigurationController"), thread));
      }
      client.complete(Mirror.get(thread, "mAppThread"));
    } catch (RuntimeException | Error fault) {
      client.completeExceptionally(fault);
      return;
    }
    try {

      Binding.bind(thread, phone);
      Looper.loop();
    } catch (Throwable thrown) {
      // No handler of the app's can keep a process alive once its main thread is gone.
      getThreadGroup().uncaughtException(this, thrown);
    }
  }
}
