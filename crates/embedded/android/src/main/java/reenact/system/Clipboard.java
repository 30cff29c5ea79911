package reenact.system;

import android.content.ClipData;
import android.content.IOnPrimaryClipChangedListener;
import java.util.ArrayList;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;

/** The clipboard, which starts empty. */
final class Clipboard {
  private final List<Object> listeners = new ArrayList<>();
  private ClipData clip;

  @Answers({"setPrimaryClipAsPackage", "clearPrimaryClip"})
  void setPrimaryClip(Call call) {
    clip = Parcels.copy(call.get(ClipData.class), ClipData.CREATOR);
    listeners.forEach(listener -> Mirror.call(listener, "dispatchPrimaryClipChanged"));
  }

  @Answers
  void addPrimaryClipChangedListener(Call call) {
    listeners.add(call.get(IOnPrimaryClipChangedListener.class));
  }

  @Answers
  void removePrimaryClipChangedListener(Call call) {
    listeners.remove(call.get(IOnPrimaryClipChangedListener.class));
  }

  void processDied() {
    listeners.clear();
  }

  @Answers
  Object getPrimaryClip(Call call) {
    return clip;
  }

  @Answers
  Object getPrimaryClipDescription(Call call) {
    return clip == null ? null : clip.getDescription();
  }

  @Answers("hasClipboardText")
  Object hasPrimaryClip(Call call) {
    return clip != null;
  }
}
