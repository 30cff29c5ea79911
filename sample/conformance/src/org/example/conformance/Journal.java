package org.example.conformance;

import android.os.Handler;
import android.os.Looper;
import android.text.TextUtils;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;

/** What happened in this process since a button was last tapped: the text that flows assert. */
final class Journal {
  static final Handler MAIN = new Handler(Looper.getMainLooper());

  private static final List<String> NOTES = new ArrayList<>();
  private static final List<TextView> VIEWS = new ArrayList<>();

  private Journal() {}

  /** May be called on any thread. */
  static synchronized void note(String note) {
    NOTES.add(note);
    MAIN.post(Journal::show);
  }

  static synchronized void clear() {
    NOTES.clear();
    MAIN.post(Journal::show);
  }

  static void attach(TextView view) {
    VIEWS.add(view);
    show();
  }

  static void detach(TextView view) {
    VIEWS.remove(view);
  }

  static String thread() {
    return Looper.myLooper() == Looper.getMainLooper() ? "main thread" : "worker thread";
  }

  private static synchronized void show() {
    for (TextView view : VIEWS) {
      view.setText(NOTES.isEmpty() ? "nothing" : TextUtils.join(", ", NOTES));
    }
  }
}
