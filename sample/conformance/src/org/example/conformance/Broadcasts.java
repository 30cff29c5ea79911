package org.example.conformance;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.BatteryManager;
import android.os.Build;
import android.os.Bundle;

/** Sends broadcasts to a receiver in the manifest and to ones registered at run time. */
public final class Broadcasts extends Panel {
  private static final String PING = "org.example.conformance.PING";
  private static final String RELAY = "org.example.conformance.RELAY";

  private final BroadcastReceiver listener = new Runner("listener");
  private final BroadcastReceiver low = new Runner("low");
  private final BroadcastReceiver high = new Runner("high");

  @Override
  void fill(Bundle state) {
    listen(low, RELAY, 1);
    listen(high, RELAY, 2);
    button("Explicit", () -> sendBroadcast(new Intent(this, Declared.class)));
    button("To the package", () -> sendBroadcast(new Intent(PING).setPackage(getPackageName())));
    button("Implicit", () -> sendBroadcast(new Intent(PING)));
    button("Register", () -> listen(listener, PING, 0));
    button("Unregister", () -> unregisterReceiver(listener));
    button("Ordered", () -> relay(false));
    button("Aborted", () -> relay(true));
    button(
        "Battery",
        () -> {
          Intent battery = registerReceiver(null, new IntentFilter(Intent.ACTION_BATTERY_CHANGED));
          Journal.note("has a level " + battery.hasExtra(BatteryManager.EXTRA_LEVEL));
        });
  }

  @Override
  protected void onDestroy() {
    unregisterReceiver(low);
    unregisterReceiver(high);
    super.onDestroy();
  }

  private void listen(BroadcastReceiver receiver, String action, int priority) {
    IntentFilter filter = new IntentFilter(action);
    filter.setPriority(priority);
    registerReceiver(receiver, filter, Build.VERSION.SDK_INT >= 33 ? RECEIVER_EXPORTED : 0);
  }

  private void relay(boolean abort) {
    Intent baton = new Intent(RELAY).setPackage(getPackageName()).putExtra("abort", abort);
    sendOrderedBroadcast(baton, null, new Runner("last"), null, RESULT_OK, "sender", null);
  }

  /** Notes the result so far, and passes its own name on. */
  private static final class Runner extends BroadcastReceiver {
    private final String name;

    Runner(String name) {
      this.name = name;
    }

    @Override
    public void onReceive(Context context, Intent intent) {
      Journal.note(getResultData() == null ? name : name + " after " + getResultData());
      if (isOrderedBroadcast()) {
        setResultData(name);
        if (intent.getBooleanExtra("abort", false)) {
          abortBroadcast();
        }
      }
    }
  }

  public static final class Declared extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      Journal.note("declared on the " + Journal.thread());
    }
  }
}
