package reenact.system;

import android.app.ResultInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.os.Bundle;
import com.android.internal.content.ReferrerIntent;
import java.util.ArrayList;
import java.util.List;
import reenact.ui.Panel;

/** The system's record of one activity. It is also the token by which the app names it. */
public final class ActivityRecord extends Token {
  /** What the app was last told. */
  enum State {
    /** There is no instance: not yet, or not since the process ended. */
    ABSENT,
    RESUMED,
    PAUSED,
    STOPPED
  }

  /** Who is to hear of this activity's result. */
  record Asker(ActivityRecord activity, String who, int requestCode) {}

  final ActivityInfo info;
  final Intent intent;
  final List<ResultInfo> results = new ArrayList<>();
  final List<ReferrerIntent> newIntents = new ArrayList<>();

  /** False for a screen of the system or of another app, which is a panel. */
  final boolean own;

  Panel panel;
  Asker asker;
  State state = State.ABSENT;
  Configuration configuration;
  Bundle savedState;
  int orientation;
  boolean translucent;
  boolean finishing;
  boolean recreate;
  boolean visible;

  ActivityRecord(ActivityInfo info, Intent intent, boolean own) {
    this.info = info;
    this.intent = intent;
    this.own = own;
    this.orientation = info.screenOrientation;
  }

  public boolean isVisible() {
    return visible;
  }

  public boolean hasInstance() {
    return state != State.ABSENT;
  }

  public boolean isResumed() {
    return state == State.RESUMED;
  }

  /** The class that runs, which for an alias is its target. */
  ComponentName component() {
    String name = info.targetActivity == null ? info.name : info.targetActivity;
    return new ComponentName(info.packageName, name);
  }
}
