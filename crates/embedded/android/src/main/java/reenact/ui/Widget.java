package reenact.ui;

import android.graphics.Rect;
import android.text.InputType;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;

/** One node of a screen, in the form that Rust reads. */
final class Widget {
  private static final int MAX_TEXT = 2000;

  int parent = -1;
  CharSequence type;
  CharSequence id;
  CharSequence text;
  CharSequence hint;
  CharSequence description;
  CharSequence clues;
  String input;
  Rect bounds;
  private final List<String> traits = new ArrayList<>();

  Widget is(String trait, boolean so) {
    if (so) {
      traits.add(trait);
    }
    return this;
  }

  boolean takesInput() {
    return input != null || traits.contains("clickable") || traits.contains("scrollable");
  }

  static String inputKind(int type) {
    int variation = type & InputType.TYPE_MASK_VARIATION;
    return switch (type & InputType.TYPE_MASK_CLASS) {
      case InputType.TYPE_CLASS_NUMBER ->
          (type & InputType.TYPE_NUMBER_FLAG_DECIMAL) == 0 ? "number" : "decimal";
      case InputType.TYPE_CLASS_PHONE -> "phone";
      case InputType.TYPE_CLASS_DATETIME -> "date_time";
      default ->
          switch (variation) {
            case InputType.TYPE_TEXT_VARIATION_URI -> "url";
            case InputType.TYPE_TEXT_VARIATION_EMAIL_ADDRESS -> "email";
            case InputType.TYPE_TEXT_VARIATION_PASSWORD,
                InputType.TYPE_TEXT_VARIATION_WEB_PASSWORD ->
                "password";
            default -> "text";
          };
    };
  }

  JSONObject toJson() throws JSONException {
    JSONObject json =
        new JSONObject()
            .put("parent", parent < 0 ? null : parent)
            .put("class", shortened(type))
            .put("id", shortened(id))
            .put("text", shortened(text))
            .put("hint", shortened(hint))
            .put("description", shortened(description))
            .put("clues", shortened(clues))
            .put("input", input)
            .put("bounds", toJson(bounds));
    for (String trait : traits) {
      json.put(trait, true);
    }
    return json;
  }

  static JSONObject toJson(Rect box) throws JSONException {
    return new JSONObject()
        .put("left", box.left)
        .put("top", box.top)
        .put("right", box.right)
        .put("bottom", box.bottom);
  }

  /** A copy made now, since the app goes on changing its own text. */
  static String shortened(CharSequence text) {
    String whole = text == null ? "" : String.valueOf(text.toString());
    return whole.isEmpty() ? null : whole.substring(0, Math.min(whole.length(), MAX_TEXT));
  }
}
