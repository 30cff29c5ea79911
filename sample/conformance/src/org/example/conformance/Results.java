package org.example.conformance;

import android.content.ComponentName;
import android.content.Intent;
import android.os.Bundle;

/** Asks another activity for a result, itself and through a fragment. */
@SuppressWarnings("deprecation") // The platform's fragments need no library.
public final class Results extends Panel {
  private static final String ASKER = "asker";

  @Override
  void fill(Bundle state) {
    if (state == null) {
      getFragmentManager().beginTransaction().add(new Asker(), ASKER).commit();
    }
    Intent question = new Intent(this, Question.class);
    Intent elsewhere = new Intent(question).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK);
    button("Ask", () -> startActivityForResult(question, 7));
    button("Ask in new task", () -> startActivityForResult(elsewhere, 8));
    button(
        "Ask by fragment",
        () -> getFragmentManager().findFragmentByTag(ASKER).startActivityForResult(question, 9));
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note("activity", request, result, data);
  }

  @Override
  protected void onResume() {
    super.onResume();
    Journal.note("resume");
  }

  private static void note(String receiver, int request, int result, Intent data) {
    String answer = data == null ? "no data" : data.getStringExtra("answer");
    Journal.note(
        receiver + " " + request + (result == RESULT_OK ? " ok " : " cancelled ") + answer);
  }

  public static final class Asker extends android.app.Fragment {
    @Override
    public void onActivityResult(int request, int result, Intent data) {
      note("fragment", request, result, data);
    }
  }

  public static final class Question extends Panel {
    @Override
    void fill(Bundle state) {
      ComponentName caller = getCallingActivity();
      heading("Asked by " + (caller == null ? "nobody" : caller.getShortClassName()));
      button(
          "Answer",
          () -> {
            setResult(RESULT_OK, new Intent().putExtra("answer", "yes"));
            finish();
          });
      button(
          "Forward",
          () -> {
            Intent next = new Intent(this, Question.class);
            startActivity(next.addFlags(Intent.FLAG_ACTIVITY_FORWARD_RESULT));
            finish();
          });
    }
  }
}
