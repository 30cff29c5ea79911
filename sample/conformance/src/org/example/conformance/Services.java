package org.example.conformance;

import android.app.Service;
import android.content.ComponentName;
import android.content.Intent;
import android.content.ServiceConnection;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;

/** Starts, binds and stops a service that notes each call of its lifecycle. */
public final class Services extends Panel implements ServiceConnection {
  @Override
  void fill(Bundle state) {
    Intent watched = new Intent(this, Watched.class);
    button("Start", () -> startService(watched));
    button("Stop", () -> Journal.note("was running " + stopService(watched)));
    button("Bind", () -> Journal.note("found " + bindService(watched, this, BIND_AUTO_CREATE)));
    button("Unbind", () -> unbindService(this));
    button("Queue work", () -> startService(new Intent(this, Queued.class)));
    button("Start implicitly", () -> startService(new Intent("org.example.conformance.SERVE")));
  }

  @Override
  public void onServiceConnected(ComponentName name, IBinder binder) {
    Journal.note("connected to " + binder.getClass().getSimpleName());
  }

  @Override
  public void onServiceDisconnected(ComponentName name) {
    Journal.note("disconnected");
  }

  private static final class LocalBinder extends Binder {}

  public static final class Watched extends Service {
    @Override
    public void onCreate() {
      Journal.note("create");
    }

    @Override
    public int onStartCommand(Intent intent, int flags, int id) {
      Journal.note("command " + id + " on the " + Journal.thread());
      return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
      Journal.note("onBind");
      return new LocalBinder();
    }

    @Override
    public boolean onUnbind(Intent intent) {
      Journal.note("onUnbind");
      return false;
    }

    @Override
    public void onDestroy() {
      Journal.note("destroy");
    }
  }

  @SuppressWarnings("deprecation") // Old apps still use it.
  public static final class Queued extends android.app.IntentService {
    public Queued() {
      super("queued");
    }

    @Override
    protected void onHandleIntent(Intent intent) {
      Journal.note("work on the " + Journal.thread());
    }

    @Override
    public void onDestroy() {
      super.onDestroy();
      Journal.note("destroy");
    }
  }
}
