package reenact.os;

import android.os.Looper;
import android.os.NetworkOnMainThreadException;
import android.os.SystemClock;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import reenact.hooks.Kernel;
import reenact.hooks.Threads;
import reenact.process.Doubts;
import reenact.system.Phone;
import reenact.system.Profile;

/** The end of the process, native libraries and the network, as the app meets them. */
final class SystemCalls implements Kernel.Calls {
  /** Long enough for three more actions, and over within a wait of five seconds. */
  private static final int HANG_MILLIS = 4000;

  @Override
  public void exit() {
    Phone.current().process.exit();
    Threads.checkAlive();
  }

  @Override
  public void loadLibrary(String name) {
    Doubts.gap("native_code", "the native library " + name + " is not run");
  }

  @Override
  public void resolve(String host) throws IOException {
    boolean local = host == null || host.matches("|localhost|[0-9.]+|.*:.*");
    if (!local && isCutOff(HANG_MILLIS)) {
      throw unknown(host);
    }
  }

  @Override
  public void connect(Object address, int timeoutMillis) throws IOException {
    int hang = timeoutMillis > 0 ? Math.min(timeoutMillis, HANG_MILLIS) : HANG_MILLIS;
    if (address instanceof InetSocketAddress to && to.isUnresolved()) {
      throw unknown(to.getHostString());
    }
    if (address != null && isCutOff(hang)) {
      throw Phone.current().profile.network() == Profile.Network.SLOW
          ? new SocketTimeoutException("failed to connect to " + address)
          : new ConnectException("failed to connect to " + address + ": Network is unreachable");
    }
  }

  /** Whether a request fails. On a slow network it hangs first. */
  private static boolean isCutOff(int hangMillis) {
    Phone phone = Phone.current();
    if (Looper.getMainLooper().isCurrentThread() && ThreadPolicies.forbidNetwork()) {
      throw new NetworkOnMainThreadException();
    }
    phone.connections.incrementAndGet();
    if (phone.profile.network() == Profile.Network.SLOW) {
      SystemClock.sleep(hangMillis);
    }
    return phone.profile.network() != Profile.Network.HOST;
  }

  private static IOException unknown(String host) {
    return new UnknownHostException(
        "Unable to resolve host \"" + host + "\": No address associated with hostname");
  }
}
