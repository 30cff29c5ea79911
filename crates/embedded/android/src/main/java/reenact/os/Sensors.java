package reenact.os;

import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.os.Handler;
import android.os.Looper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reenact.hooks.Clock;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.link.Table;

/** The sensors of a phone that lies still: each gives a new listener one reading. */
final class Sensors {
  private static final int FIRST_READING_MILLIS = 200;
  private static final List<List<String>> ROWS = Table.rows("sensors.txt");
  private static final List<Sensor> SENSORS = new ArrayList<>();

  static {
    for (List<String> row : ROWS) {
      Map<String, Object> fields =
          Map.of(
              "mType",
              Integer.valueOf(row.get(0)),
              "mName",
              row.get(1),
              "mStringType",
              "android.sensor." + row.get(1),
              "mVendor",
              "Reenact",
              "mMaxRange",
              100f,
              "mRequiredPermission",
              "");
      SENSORS.add((Sensor) Mirror.blank(Sensor.class.getName(), fields));
    }
  }

  private Sensors() {}

  @Replaces("android.hardware.SystemSensorManager#getFullSensorList")
  static Object all(Call call) {
    return SENSORS;
  }

  @Replaces("android.hardware.SystemSensorManager#getSensorList")
  static Object ofType(Call call) {
    int type = call.integer(0);
    return SENSORS.stream()
        .filter(sensor -> type == Sensor.TYPE_ALL || sensor.getType() == type)
        .toList();
  }

  @Replaces("android.hardware.SystemSensorManager#registerListenerImpl")
  static Object listen(Call call) {
    SensorEventListener listener = call.get(SensorEventListener.class);
    Sensor sensor = call.get(Sensor.class);
    if (listener == null || sensor == null) {
      return false;
    }
    List<String> row = ROWS.get(SENSORS.indexOf(sensor));
    SensorEvent event = Mirror.make(SensorEvent.class, row.size() - 2);
    for (int i = 0; i < event.values.length; i++) {
      event.values[i] = Float.parseFloat(row.get(i + 2));
    }
    event.sensor = sensor;
    event.accuracy = SensorManager.SENSOR_STATUS_ACCURACY_HIGH;
    event.timestamp = Clock.uptimeNanos();
    Handler handler = call.get(Handler.class);
    Looper looper = handler == null ? Looper.getMainLooper() : handler.getLooper();
    Readings.deliver(listener, looper, FIRST_READING_MILLIS, () -> listener.onSensorChanged(event));
    return true;
  }

  @Replaces("android.hardware.SystemSensorManager#unregisterListenerImpl")
  static void stopListening(Call call) {
    Readings.cancel(call.get(SensorEventListener.class));
  }
}
