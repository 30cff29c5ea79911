package reenact.os;

import android.location.GnssStatus;
import android.location.GpsStatus;
import android.os.Handler;
import android.os.Looper;
import java.util.List;
import java.util.concurrent.Executor;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.Phone;

/** A fixed sky of three constellations, which each new listener is told of once. */
@SuppressWarnings("deprecation")
final class Satellites {
  private static final int COUNT = 12;
  private static final int FIRST_FIX_MILLIS = 500;

  /** It has an ephemeris and an almanac, and is used in the fix. */
  private static final int IN_USE = 0b111;

  private static final List<Integer> CONSTELLATIONS =
      List.of(
          GnssStatus.CONSTELLATION_GPS,
          GnssStatus.CONSTELLATION_GLONASS,
          GnssStatus.CONSTELLATION_GALILEO);

  private Satellites() {}

  @Replaces("android.location.LocationManager#registerGnssStatusCallback")
  static Object listen(Call call) {
    GnssStatus.Callback listener = call.get(GnssStatus.Callback.class);
    return deliver(
        call,
        listener,
        () -> {
          listener.onStarted();
          listener.onFirstFix(FIRST_FIX_MILLIS);
          listener.onSatelliteStatusChanged(sky());
        });
  }

  @Replaces("android.location.LocationManager#addGpsStatusListener")
  static Object listenToGps(Call call) {
    GpsStatus.Listener listener = call.get(GpsStatus.Listener.class);
    return deliver(
        call,
        listener,
        () -> {
          listener.onGpsStatusChanged(GpsStatus.GPS_EVENT_STARTED);
          listener.onGpsStatusChanged(GpsStatus.GPS_EVENT_FIRST_FIX);
          listener.onGpsStatusChanged(GpsStatus.GPS_EVENT_SATELLITE_STATUS);
        });
  }

  @Replaces("android.location.LocationManager#unregisterGnssStatusCallback removeGpsStatusListener")
  static void stopListening(Call call) {
    Readings.cancel(call.arguments()[0]);
  }

  @Replaces("android.location.LocationManager#getGpsStatus")
  static Object gpsStatus(Call call) {
    GpsStatus given = call.get(GpsStatus.class);
    GpsStatus status = given == null ? Mirror.make(GpsStatus.class) : given;
    Mirror.call(status, "setStatus", sky(), FIRST_FIX_MILLIS);
    return status;
  }

  private static boolean deliver(Call call, Object listener, Runnable news) {
    if (!Phone.current().permissions.holdsAny("ACCESS_FINE_LOCATION")) {
      throw new SecurityException(
          "\"gps\" location provider requires ACCESS_FINE_LOCATION permission.");
    }
    Handler handler = call.get(Handler.class);
    Executor executor = call.get(Executor.class);
    if (listener != null) {
      Looper looper = handler == null ? Looper.getMainLooper() : handler.getLooper();
      Runnable reading = executor == null ? news : () -> executor.execute(news);
      Readings.deliver(listener, looper, FIRST_FIX_MILLIS, reading);
    }
    return true;
  }

  private static GnssStatus sky() {
    int numberShift = Mirror.get(GnssStatus.class, "SVID_SHIFT_WIDTH");
    int constellationShift = Mirror.get(GnssStatus.class, "CONSTELLATION_TYPE_SHIFT_WIDTH");
    int[] identities = new int[COUNT];
    float[] strengths = new float[COUNT];
    float[] elevations = new float[COUNT];
    float[] azimuths = new float[COUNT];
    for (int i = 0; i < COUNT; i++) {
      int constellation = CONSTELLATIONS.get(i % CONSTELLATIONS.size());
      identities[i] = (i + 1) << numberShift | constellation << constellationShift | IN_USE;
      strengths[i] = 20 + 2 * i;
      elevations[i] = 10 + 6 * i;
      azimuths[i] = 15 + 30 * i;
    }
    float[] unknown = new float[COUNT];
    return Mirror.make(
        GnssStatus.class, COUNT, identities, strengths, elevations, azimuths, unknown, unknown);
  }
}
