package reenact.ui;

import android.graphics.drawable.Drawable;
import android.view.View;
import android.widget.ImageView;
import android.widget.TextView;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import reenact.link.Call;
import reenact.link.Replaces;

/** Remembers which resource each drawable came from: often the only name that an icon has. */
final class Pictures {
  private static final Map<Drawable, Integer> SOURCES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Pictures() {}

  @Replaces("android.content.res.Resources#loadDrawable getDrawable getDrawableForDensity")
  static Object load(Call call) {
    Drawable drawable = (Drawable) call.proceed();
    if (drawable != null && call.integer(0) != 0) {
      SOURCES.put(drawable, call.integer(0));
    }
    return drawable;
  }

  /** The name of the picture that a view shows, or null. */
  static String nameOf(View view) {
    Drawable picture = view instanceof ImageView image ? image.getDrawable() : null;
    if (view instanceof TextView label && label.getText().length() == 0) {
      for (Drawable side : label.getCompoundDrawables()) {
        picture = picture == null ? side : picture;
      }
    }
    Integer id = SOURCES.get(picture);
    String name = id == null ? null : ViewReader.resourceName(view.getResources(), id);
    return name == null ? null : name.substring(name.indexOf('/') + 1);
  }
}
