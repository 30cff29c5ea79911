package reenact.os;

import java.util.List;
import java.util.Locale;
import reenact.link.Call;
import reenact.link.Replaces;
import reenact.link.Table;

/** The common media types. The framework's jars lack the table that a phone has. */
public final class MimeTypes {
  private static final List<List<String>> TYPES = Table.rows("mime-types.txt");

  private MimeTypes() {}

  /** Null for an unknown extension. */
  public static String ofExtension(String extension) {
    return find(extension, 0);
  }

  @Replaces("android.webkit.MimeTypeMap#getMimeTypeFromExtension")
  static Object type(Call call) {
    return ofExtension(call.string(0));
  }

  @Replaces("android.webkit.MimeTypeMap#getExtensionFromMimeType")
  static Object extension(Call call) {
    return find(call.string(0), 1);
  }

  @Replaces("android.webkit.MimeTypeMap#hasExtension hasMimeType")
  static Object isKnown(Call call) {
    return type(call) != null;
  }

  private static String find(String word, int column) {
    String wanted = String.valueOf(word).toLowerCase(Locale.ROOT);
    return TYPES.stream()
        .filter(row -> row.contains(wanted))
        .map(row -> row.get(column))
        .findFirst()
        .orElse(null);
  }
}
