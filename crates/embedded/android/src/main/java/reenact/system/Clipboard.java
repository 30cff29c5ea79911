package reenact.system;

import android.content.ClipData;
import reenact.link.Call;

/** The clipboard, which starts empty. */
final class Clipboard {
  private ClipData clip;

  @Answers({"setPrimaryClipAsPackage", "clearPrimaryClip"})
  void setPrimaryClip(Call call) {
    clip = Parcels.copy(call.get(ClipData.class), ClipData.CREATOR);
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
