package org.example.conformance;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.ViewGroup;
import android.widget.Button;
import android.widget.EditText;
import android.widget.TextView;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;

/** A screen with a heading, the journal and a button for each trial. */
abstract class Panel extends Activity {
  /** What a button does. An exception is an outcome like any other, and goes into the journal. */
  interface Trial {
    void run() throws Exception;
  }

  /** Adds the buttons and fields. */
  abstract void fill(Bundle state);

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.panel);
    heading(getClass().getSimpleName() + " screen");
    Journal.attach(findViewById(R.id.journal));
    button("Clear", () -> {});
    fill(state);
  }

  @Override
  protected void onDestroy() {
    Journal.detach(findViewById(R.id.journal));
    super.onDestroy();
  }

  final void heading(String text) {
    this.<TextView>findViewById(R.id.heading).setText(text);
  }

  final Button button(String label, Trial trial) {
    ViewGroup buttons = findViewById(R.id.buttons);
    Button button = (Button) getLayoutInflater().inflate(R.layout.button, buttons, false);
    button.setText(label);
    button.setOnClickListener(
        view -> {
          Journal.clear();
          attempt(trial);
        });
    buttons.addView(button);
    return button;
  }

  final void backgroundButton(String label, Trial trial) {
    button(label, () -> new Thread(() -> attempt(trial)).start());
  }

  final void opener(String label, Class<? extends Activity> screen) {
    button(label, () -> startActivity(new Intent(this, screen)));
  }

  final EditText field(String hint, int inputType) {
    EditText field = new EditText(this);
    field.setHint(hint);
    field.setInputType(inputType);
    this.<ViewGroup>findViewById(R.id.column).addView(field);
    return field;
  }

  static void attempt(Trial trial) {
    try {
      trial.run();
    } catch (Exception thrown) {
      android.util.Log.w("Conformance", thrown);
      Journal.note("threw " + thrown.getClass().getSimpleName());
    }
  }

  static String firstLine(InputStream stream) throws IOException {
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, "UTF-8"))) {
      return reader.readLine();
    }
  }

  static void write(File file, String text) throws IOException {
    try (Writer writer = new FileWriter(file)) {
      writer.write(text);
    }
  }
}
