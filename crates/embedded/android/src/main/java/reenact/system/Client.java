package reenact.system;

import android.content.res.Configuration;
import android.os.Build;
import java.util.ArrayList;
import java.util.List;

/** The messages that drive an activity. Android 9 replaced their form. */
interface Client {
  static Client of(Phone phone) {
    return Build.VERSION.SDK_INT >= 28
        ? new Transactions(phone.process)
        : new ScheduledCalls(phone.process);
  }

  /** Empties a list of results or intents, for delivery; null if it was empty. */
  static <T> List<T> take(List<T> pending) {
    List<T> taken = pending.isEmpty() ? null : new ArrayList<>(pending);
    pending.clear();
    return taken;
  }

  void launch(ActivityRecord activity, boolean resumed);

  /** Destroys it and creates it again, for a change of configuration. */
  void relaunch(ActivityRecord activity, int changes, boolean resumed);

  /** Tells it of a change of configuration that it handles itself. */
  void reconfigure(ActivityRecord activity);

  void resume(ActivityRecord activity);

  /** Hands over the results that wait for it. */
  void answer(ActivityRecord activity);

  /** Starts a stopped activity that shows through the one in front. */
  void reveal(ActivityRecord activity);

  void pause(ActivityRecord activity, boolean userLeaving);

  void stop(ActivityRecord activity);

  void destroy(ActivityRecord activity);

  /** Tells the process of a new configuration. */
  void configure(Configuration configuration);
}
