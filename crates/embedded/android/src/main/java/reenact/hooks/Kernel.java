package reenact.hooks;

import java.io.IOException;

/** What the app asks of the operating system through the JDK. */
public final class Kernel {
  /** The device's side. It lives apart because these hooks cannot see Android's classes. */
  public interface Calls {
    void exit();

    void loadLibrary(String name);

    void resolve(String host) throws IOException;

    void connect(Object address, int timeoutMillis) throws IOException;
  }

  private static volatile Calls calls;

  private Kernel() {}

  public static void answerWith(Calls answers) {
    calls = answers;
  }

  public static void exit(int status) {
    calls.exit();
  }

  public static void exit(Object runtime, int status) {
    calls.exit();
  }

  public static void loadLibrary(String name) {
    calls.loadLibrary(name);
  }

  public static void loadLibrary(Object runtime, String name) {
    calls.loadLibrary(name);
  }

  public static void resolve(String host) throws IOException {
    if (Threads.isApp(Thread.currentThread())) {
      calls.resolve(host);
    }
  }

  public static void connect(Object address, int timeoutMillis) throws IOException {
    if (Threads.isApp(Thread.currentThread())) {
      calls.connect(address, timeoutMillis);
    }
  }
}
