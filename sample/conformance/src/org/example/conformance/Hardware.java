package org.example.conformance;

import android.bluetooth.BluetoothAdapter;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.location.GnssStatus;
import android.location.Location;
import android.location.LocationListener;
import android.location.LocationManager;
import android.net.ConnectivityManager;
import android.nfc.NfcAdapter;
import android.os.Bundle;

/** Location, a sensor, and radios that are there but switched off. */
@SuppressWarnings("deprecation") // Android 8 has only the older calls.
public final class Hardware extends Panel implements LocationListener, SensorEventListener {
  @Override
  void fill(Bundle state) {
    button(
        "Locate",
        () -> locations().requestLocationUpdates(LocationManager.GPS_PROVIDER, 0, 0, this));
    button("Satellites", this::countSatellites);
    button(
        "Sense",
        () -> {
          Sensor sensor = sensors().getDefaultSensor(Sensor.TYPE_ACCELEROMETER);
          sensors().registerListener(this, sensor, SensorManager.SENSOR_DELAY_NORMAL);
        });
    button(
        "Radios",
        () -> {
          Journal.note("bluetooth on " + BluetoothAdapter.getDefaultAdapter().isEnabled());
          Journal.note("nfc on " + NfcAdapter.getDefaultAdapter(this).isEnabled());
          Journal.note("network " + getSystemService(ConnectivityManager.class).getActiveNetwork());
        });
  }

  private void countSatellites() {
    locations()
        .registerGnssStatusCallback(
            new GnssStatus.Callback() {
              @Override
              public void onSatelliteStatusChanged(GnssStatus sky) {
                Journal.note(sky.getSatelliteCount() + " satellites");
                boolean glonass = sky.getConstellationType(1) == GnssStatus.CONSTELLATION_GLONASS;
                Journal.note("number " + sky.getSvid(1) + " of GLONASS " + glonass);
              }
            });
  }

  @Override
  public void onLocationChanged(Location fix) {
    locations().removeUpdates(this);
    Journal.note("fix from " + fix.getProvider() + " with accuracy " + fix.hasAccuracy());
  }

  @Override
  public void onSensorChanged(SensorEvent event) {
    sensors().unregisterListener(this);
    double pull = Math.hypot(Math.hypot(event.values[0], event.values[1]), event.values[2]);
    Journal.note("gravity about " + Math.round(pull));
  }

  @Override
  public void onAccuracyChanged(Sensor sensor, int accuracy) {}

  @Override
  public void onStatusChanged(String provider, int status, Bundle extras) {}

  @Override
  public void onProviderEnabled(String provider) {}

  @Override
  public void onProviderDisabled(String provider) {
    Journal.note(provider + " is off");
  }

  private LocationManager locations() {
    return getSystemService(LocationManager.class);
  }

  private SensorManager sensors() {
    return getSystemService(SensorManager.class);
  }
}
