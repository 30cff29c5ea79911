package reenact.os;

import android.location.Location;
import android.location.LocationListener;
import android.location.LocationManager;
import android.location.LocationProvider;
import android.os.Build;
import android.os.Bundle;
import android.os.Looper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import reenact.hooks.Clock;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.Phone;

/** A phone that stands at Greenwich with location on: each new listener gets one fix. */
final class Locations {
  private static final int FIX_MILLIS = 500;
  private static final List<String> PROVIDERS = List.of("passive", "gps", "network");

  private Locations() {}

  @Replaces("android.location.LocationManager#getAllProviders getProviders")
  static Object providers(Call call) {
    return new ArrayList<>(PROVIDERS);
  }

  @Replaces("android.location.LocationManager#getBestProvider")
  static Object best(Call call) {
    return isPermitted() ? LocationManager.GPS_PROVIDER : null;
  }

  @Replaces("android.location.LocationManager#isProviderEnabled hasProvider isLocationEnabled")
  static Object isEnabled(Call call) {
    return call.arguments().length == 0 || PROVIDERS.contains(String.valueOf(call.string(0)));
  }

  @Replaces("android.location.LocationManager#getProvider")
  @SuppressWarnings("deprecation")
  static Object provider(Call call) {
    if (!PROVIDERS.contains(String.valueOf(call.string(0)))) {
      return null;
    }
    String owner =
        Build.VERSION.SDK_INT >= 31 ? "android.location.provider" : "com.android.internal.location";
    Object properties = Mirror.blank(owner + ".ProviderProperties", Map.of());
    return Mirror.make(LocationProvider.class, call.string(0), properties);
  }

  @Replaces("android.location.LocationManager#getLastKnownLocation")
  static Object lastFix(Call call) {
    return fix(call);
  }

  @Replaces("android.location.LocationManager#requestLocationUpdates requestSingleUpdate")
  static void listen(Call call) {
    Location fix = fix(call);
    LocationListener listener = call.get(LocationListener.class);
    if (listener != null) {
      Looper looper = Objects.requireNonNullElse(call.get(Looper.class), Looper.getMainLooper());
      Readings.deliver(listener, looper, FIX_MILLIS, () -> listener.onLocationChanged(fix));
    }
  }

  @Replaces("android.location.LocationManager#getCurrentLocation")
  @SuppressWarnings("unchecked")
  static void askOnce(Call call) {
    Location fix = fix(call);
    Consumer<Location> consumer = call.get(Consumer.class);
    Readings.deliver(consumer, Looper.getMainLooper(), FIX_MILLIS, () -> consumer.accept(fix));
  }

  @Replaces("android.location.LocationManager#removeUpdates")
  static void stopListening(Call call) {
    Readings.cancel(call.get(LocationListener.class));
  }

  private static boolean isPermitted() {
    return Phone.current().permissions.holdsAny("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION");
  }

  private static Location fix(Call call) {
    String provider = Objects.toString(call.string(0), LocationManager.GPS_PROVIDER);
    if (!isPermitted()) {
      throw new SecurityException(
          "\"" + provider + "\" location provider requires ACCESS_FINE_LOCATION permission.");
    }
    Location fix = new Location(provider);
    fix.setLatitude(51.4779);
    fix.setLongitude(-0.0015);
    fix.setAltitude(45);
    fix.setAccuracy(5);
    fix.setTime(Clock.wallMillis());
    fix.setElapsedRealtimeNanos(Clock.uptimeNanos());
    fix.setExtras(new Bundle());
    return fix;
  }
}
