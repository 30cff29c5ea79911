package reenact.system;

import android.net.ConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;
import android.net.wifi.WifiManager;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;

/** What the phone says of its network: on Wi-Fi, or on none. */
@SuppressWarnings("deprecation")
final class Connectivity {
  private final boolean online;

  Connectivity(Phone phone) {
    online = phone.profile.network() != Profile.Network.OFF;
  }

  @Answers
  Object getActiveNetworkInfo(Call call) {
    return online ? info(ConnectivityManager.TYPE_WIFI) : null;
  }

  @Answers
  Object getNetworkInfo(Call call) {
    return info(call.integer(0));
  }

  @Answers
  Object getNetworkInfoForUid(Call call) {
    return getActiveNetworkInfo(call);
  }

  @Answers
  Object getAllNetworkInfo(Call call) {
    return List.of(info(ConnectivityManager.TYPE_MOBILE), info(ConnectivityManager.TYPE_WIFI));
  }

  @Answers
  Object getActiveNetwork(Call call) {
    return online ? network() : null;
  }

  @Answers
  Object getAllNetworks(Call call) {
    return online ? List.of(network()) : List.of();
  }

  @Answers
  Object getNetworkCapabilities(Call call) {
    return call.get(Network.class) == null ? null : capabilities();
  }

  @Answers("getActiveLinkProperties")
  Object getLinkProperties(Call call) {
    return online ? new LinkProperties() : null;
  }

  @Answers
  Object getWifiEnabledState(Call call) {
    return online ? WifiManager.WIFI_STATE_ENABLED : WifiManager.WIFI_STATE_DISABLED;
  }

  /** The network never changes, so a callback hears of it once or not at all. */
  @Replaces(
      "android.net.ConnectivityManager#registerNetworkCallback registerDefaultNetworkCallback"
          + " requestNetwork")
  static void listen(Call call) {
    Phone phone = Phone.current();
    var callback = call.get(ConnectivityManager.NetworkCallback.class);
    if (callback != null && phone.profile.network() != Profile.Network.OFF) {
      phone.process.post(
          () -> {
            callback.onAvailable(network());
            callback.onCapabilitiesChanged(network(), capabilities());
          });
    }
  }

  @Replaces("android.net.ConnectivityManager#unregisterNetworkCallback")
  static void stopListening(Call call) {}

  private NetworkInfo info(int type) {
    boolean wifi = type == ConnectivityManager.TYPE_WIFI;
    NetworkInfo info = new NetworkInfo(type, 0, wifi ? "WIFI" : "MOBILE", "");
    boolean up = wifi && online;
    info.setDetailedState(
        up ? NetworkInfo.DetailedState.CONNECTED : NetworkInfo.DetailedState.DISCONNECTED,
        null,
        null);
    Mirror.set(info, "mIsAvailable", up);
    return info;
  }

  private static Network network() {
    return Mirror.make(Network.class, 100);
  }

  private static NetworkCapabilities capabilities() {
    NetworkCapabilities capabilities = new NetworkCapabilities();
    Mirror.call(capabilities, "addTransportType", NetworkCapabilities.TRANSPORT_WIFI);
    Mirror.call(capabilities, "addCapability", NetworkCapabilities.NET_CAPABILITY_INTERNET);
    Mirror.call(capabilities, "addCapability", NetworkCapabilities.NET_CAPABILITY_VALIDATED);
    Mirror.call(capabilities, "addCapability", NetworkCapabilities.NET_CAPABILITY_NOT_METERED);
    return capabilities;
  }
}
