package reenact;

import android.view.KeyEvent;
import java.io.IOException;
import java.util.concurrent.FutureTask;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.code.AppCode;
import reenact.code.Platform;
import reenact.os.Boot;
import reenact.os.Storage;
import reenact.process.AppProcess;
import reenact.process.Crash;
import reenact.process.Doubts;
import reenact.process.Scheduler;
import reenact.system.InstalledApp;
import reenact.system.Phone;
import reenact.system.Profile;
import reenact.ui.Keyboard;
import reenact.ui.ScreenReader;
import reenact.ui.Screenshot;
import reenact.ui.Touch;

/** Performs actions on the phone, and tells what came of them. */
final class Device {
  /** About what a person, or Maestro, leaves between two actions. */
  private static final int SETTLE_MILLIS = 1000;

  private static final int HASTY_MILLIS = 50;

  /** What a hasty action sets off in the background lasts until the next action has had effect. */
  private static final int BUSY_MILLIS = 600;

  /** How many more times to settle while the app shows nothing to act on, as a splash does. */
  private static final int SPLASH_SETTLES = 6;

  /** Beside the large file, this leaves the app about the heap of a modest phone. */
  private static final int BALLAST_BYTES = 400 << 20;

  /** The JVM's resident memory creeps up by about a megabyte an install, even with a level heap. */
  private static final int MAX_INSTALLS = 150;

  private final Platform platform;
  private final Storage storage;
  private final InstalledApp app;
  private final AppCode code;
  private Phone phone;
  private int installs;
  private byte[] ballast;

  Device(Options options) throws Exception {
    platform = new Platform(options.android());
    // Nothing may run beside this: on JDK 17, loading a native library can deadlock with another
    // thread's class initialiser (JDK-8266310).
    storage = Boot.boot(options);
    FutureTask<AppCode> reading =
        new FutureTask<>(() -> new AppCode(options.apks(), platform, options.classes()));
    new Thread(reading, "dex").start();
    app = new InstalledApp(options.apks());
    code = reading.get();
  }

  void install(Profile profile) throws IOException {
    if (phone != null) {
      phone.process.end();
    }
    installs++;
    storage.wipe(app.packageName(), profile.largeFile());
    ballast = !profile.largeFile() ? null : ballast != null ? ballast : new byte[BALLAST_BYTES];
    phone = Phone.start(app, code, profile);
  }

  boolean isWornOut() {
    return AppProcess.leftTooMuchBehind() || installs >= MAX_INSTALLS;
  }

  JSONObject perform(JSONObject action, boolean hasty) throws JSONException {
    Scheduler scheduler = phone.scheduler;
    String before = phone.tasks.frontActivityName();
    scheduler.quickenFrames();
    if (hasty) {
      scheduler.holdWorkers(BUSY_MILLIS);
    }
    act(action);
    boolean waiting = action.getString("action").equals("wait");
    scheduler.run(waiting ? action.getLong("millis") : hasty ? HASTY_MILLIS : SETTLE_MILLIS);
    ScreenReader screen = ScreenReader.read(phone);
    boolean arrived = !hasty && !waiting && !before.equals(phone.tasks.frontActivityName());
    for (int i = 0; arrived && i < SPLASH_SETTLES && screen.offersNothing(); i++) {
      scheduler.run(SETTLE_MILLIS);
      screen = ScreenReader.read(phone);
    }
    Crash crash = phone.process.takeCrash();
    return new JSONObject()
        .put("screen", screen.toJson())
        .put("crash", crash == null ? JSONObject.NULL : crash.toJson(platform))
        .put("gaps", new JSONArray(Doubts.takeGaps()));
  }

  byte[] screenshot() throws Exception {
    return Screenshot.take(phone);
  }

  private void act(JSONObject action) throws JSONException {
    Touch touch = new Touch(phone);
    Keyboard keyboard = new Keyboard(phone);
    switch (action.getString("action")) {
      case "launch" -> phone.launcher.tapIcon();
      case "tap" -> touch.tap(Touch.point(action, "at"));
      case "double_tap" -> touch.doubleTap(Touch.point(action, "at"));
      case "long_press" -> touch.longPress(Touch.point(action, "at"));
      case "swipe" ->
          touch.swipe(
              Touch.point(action, "from"), Touch.point(action, "to"), action.getInt("millis"));
      case "type" -> keyboard.type(action.getString("text"));
      case "erase" -> keyboard.erase(action.getInt("characters"));
      case "press" -> press(keyboard, action.getString("key"));
      case "rotate" -> phone.display.hold(action.getString("to").equals("landscape"));
      case "wait" -> {}
      case "kill" -> phone.launcher.killInBackground();
      case "stop" -> phone.forceStop();
      case "set_dark_mode" -> phone.display.setDarkMode(action.getBoolean("on"));
      case "open_activity" -> phone.launcher.openActivity(action.getString("name"));
      case "open_link" -> phone.launcher.openLink(action.getString("url"));
      default -> throw new JSONException("unknown action " + action);
    }
  }

  private void press(Keyboard keyboard, String key) throws JSONException {
    switch (key) {
      case "back" -> keyboard.press(KeyEvent.KEYCODE_BACK);
      case "menu" -> keyboard.press(KeyEvent.KEYCODE_MENU);
      case "enter" -> keyboard.enter();
      case "home" -> phone.launcher.goHome();
      default -> throw new JSONException("unknown key " + key);
    }
  }
}
