package org.example.conformance;

import android.os.Bundle;
import android.text.Editable;
import android.text.InputFilter;
import android.text.InputType;
import android.text.TextWatcher;
import android.view.inputmethod.EditorInfo;
import android.widget.EditText;

/** Text fields that note each change, and the keyboard's action key. */
public final class Keyboard extends Panel {
  private static final int TEXT = InputType.TYPE_CLASS_TEXT;

  @Override
  void fill(Bundle state) {
    watched("Anything", TEXT).setImeOptions(EditorInfo.IME_ACTION_NEXT);
    watched("Digits", InputType.TYPE_CLASS_NUMBER);
    watched("Short capitals", TEXT)
        .setFilters(new InputFilter[] {new InputFilter.AllCaps(), new InputFilter.LengthFilter(3)});
    watched("Secret", TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD);
    watched("Lines", TEXT | InputType.TYPE_TEXT_FLAG_MULTI_LINE);
    EditText query = watched("Query", TEXT);
    query.setImeOptions(EditorInfo.IME_ACTION_SEARCH);
    query.setOnEditorActionListener(
        (view, action, key) -> {
          Journal.note(action == EditorInfo.IME_ACTION_SEARCH ? "search" : "action " + action);
          return true;
        });
  }

  private EditText watched(String hint, int inputType) {
    EditText field = field(hint, inputType);
    field.setOnFocusChangeListener(
        (view, focused) -> {
          if (focused) {
            Journal.clear();
            heading("Focus on " + hint);
          }
        });
    field.addTextChangedListener(
        new TextWatcher() {
          private String last = "";

          @Override
          public void beforeTextChanged(CharSequence text, int start, int removed, int added) {}

          @Override
          public void onTextChanged(CharSequence text, int start, int removed, int added) {}

          @Override
          public void afterTextChanged(Editable text) {
            if (!last.equals(text.toString())) {
              last = text.toString();
              Journal.note("<" + last.replace('\n', '/') + ">");
            }
          }
        });
    return field;
  }
}
