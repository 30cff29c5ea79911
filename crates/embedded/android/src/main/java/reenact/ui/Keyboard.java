package reenact.ui;

import android.text.InputType;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.ExtractedText;
import android.view.inputmethod.ExtractedTextRequest;
import android.view.inputmethod.InputConnection;
import android.widget.AdapterView;
import java.util.function.BiConsumer;
import reenact.hooks.Clock;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.Phone;

/** The keys, and what an on-screen keyboard does to the focused field. No keyboard is drawn. */
public final class Keyboard {
  /** Longer text is pasted: nobody types it, and each key costs a pass over the whole field. */
  private static final int MAX_TYPED = 64;

  private static final int KEY_MILLIS = 16;
  private static final int RISING_MILLIS = 50;

  private final Phone phone;

  public Keyboard(Phone phone) {
    this.phone = phone;
  }

  public void press(int keyCode) {
    Panel panel = phone.tasks.frontPanel();
    Window window = phone.windows.focused();
    if (panel != null && keyCode == KeyEvent.KEYCODE_BACK) {
      panel.back();
    } else if (window != null) {
      long now = Clock.uptimeMillis();
      for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
        int flags = KeyEvent.FLAG_FROM_SYSTEM | KeyEvent.FLAG_KEEP_TOUCH_MODE;
        int keyboard = KeyCharacterMap.VIRTUAL_KEYBOARD;
        window.root.dispatchInputEvent(
            new KeyEvent(
                now, now, action, keyCode, 0, 0, keyboard, 0, flags, InputDevice.SOURCE_KEYBOARD));
        phone.scheduler.run(0);
      }
    }
  }

  public void type(String text) {
    if (text.length() > MAX_TYPED) {
      edit((field, info) -> field.commitText(text, 1));
      return;
    }
    for (int character : text.codePoints().toArray()) {
      edit((field, info) -> field.commitText(Character.toString(character), 1));
      phone.scheduler.run(KEY_MILLIS);
    }
  }

  public void erase(int characters) {
    edit(
        (field, info) -> {
          ExtractedText all = field.getExtractedText(new ExtractedTextRequest(), 0);
          if (all != null && all.text != null && all.text.length() > 0) {
            field.setSelection(all.text.length(), all.text.length());
            field.deleteSurroundingTextInCodePoints(
                Math.min(characters, all.text.toString().codePointCount(0, all.text.length())), 0);
          }
        });
  }

  /** The action key if the field has one, and else a plain Enter. */
  public void enter() {
    boolean[] done = {false};
    edit(
        (field, info) -> {
          int action = info.imeOptions & EditorInfo.IME_MASK_ACTION;
          if ((info.imeOptions & EditorInfo.IME_FLAG_NO_ENTER_ACTION) == 0
              && action != EditorInfo.IME_ACTION_NONE) {
            field.performEditorAction(info.actionId == 0 ? action : info.actionId);
            done[0] = true;
          } else if ((info.inputType & InputType.TYPE_TEXT_FLAG_MULTI_LINE) != 0) {
            done[0] = field.commitText("\n", 1);
          }
        });
    if (!done[0]) {
      press(KeyEvent.KEYCODE_ENTER);
    }
  }

  private void edit(BiConsumer<InputConnection, EditorInfo> change) {
    Window window = phone.windows.focused();
    phone.scheduler.ask(
        () -> {
          View view = window == null || window.view() == null ? null : window.view().findFocus();
          EditorInfo info = new EditorInfo();
          InputConnection field = view == null ? null : view.onCreateInputConnection(info);
          if (field != null) {
            change.accept(field, info);
          }
          return field;
        });
  }

  /** A keyboard that comes up has the window laid out again. Ours leaves it its size. */
  @Replaces("android.widget.Editor#onFocusChanged")
  static void focus(Call call) {
    call.proceed();
    View field = Mirror.get(call.receiver(), "mTextView");
    if (call.flag(0) && field.onCheckIsTextEditor()) {
      field.postDelayed(() -> layOutLists(field.getRootView()), RISING_MILLIS);
    }
  }

  /** Only lists ask the app for anything as they are laid out. */
  private static void layOutLists(View view) {
    if (view instanceof AdapterView) {
      view.requestLayout();
    } else if (view instanceof ViewGroup group) {
      for (int i = 0; i < group.getChildCount(); i++) {
        layOutLists(group.getChildAt(i));
      }
    }
  }

  /** There is no input method to connect to. */
  @Replaces("android.view.inputmethod.InputMethodManager#startInputInner")
  static void startInput(Call call) {}

  /** A field's own key events, such as Enter after an editor action, go to the focused window. */
  @Replaces("android.view.inputmethod.InputMethodManager#dispatchKeyEventFromInputMethod")
  static void sendKey(Call call) {
    Window window = Phone.current().windows.focused();
    if (window != null) {
      window.root.dispatchKeyFromIme(call.get(KeyEvent.class));
    }
  }

  @Replaces({"android.view.InputDevice#getDevice", "android.view.KeyCharacterMap#deviceHasKey"})
  static void noHardwareKeys(Call call) {}
}
