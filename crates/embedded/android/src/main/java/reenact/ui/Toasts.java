package reenact.ui;

import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.Phone;

/** Toasts take no input, so only their words are kept. */
public final class Toasts {
  private static final int MAX_QUEUED = 50;

  private final List<String> shown = new ArrayList<>();

  synchronized List<String> take() {
    List<String> taken = List.copyOf(shown);
    shown.clear();
    return taken;
  }

  private synchronized void add(String text) {
    if (shown.size() < MAX_QUEUED) {
      shown.add(text);
    }
  }

  @Replaces("android.widget.Toast#show")
  static void show(Call call) {
    CharSequence text = Mirror.get(call.receiver(), "mText");
    View view = Mirror.get(call.receiver(), "mNextView");
    if (text == null && view == null) {
      // The framework knows how this Android complains.
      call.proceed();
    } else {
      Phone.current().toasts.add(view == null ? text.toString() : words(view).strip());
    }
  }

  private static String words(View view) {
    StringBuilder words =
        new StringBuilder(view instanceof TextView text ? text.getText() + " " : "");
    for (int i = 0; view instanceof ViewGroup group && i < group.getChildCount(); i++) {
      words.append(words(group.getChildAt(i)));
    }
    return words.toString();
  }
}
