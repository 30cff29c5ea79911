package reenact.providers;

import android.content.ContentValues;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.MediaStore;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.List;
import java.util.Objects;
import reenact.hooks.Clock;
import reenact.hooks.Disk;

/** The media store: one table of the files in shared storage, and those of albums and artists. */
public final class Media extends Tables {
  private static final List<String> KINDS = List.of("", "image", "audio", "video");

  /** The store's URI for a file that was there at the install, or null if it is not media. */
  public static Uri uriOf(String file) {
    int kind = kindOf(Documents.typeOf(file));
    String collection = kind == 1 ? "images" : KINDS.get(kind);
    return kind == 0
        ? null
        : Uri.parse("content://media/external/" + collection + "/media/" + idOf(file));
  }

  private static int idOf(String file) {
    return 1 + Math.floorMod(file.hashCode(), 100_000);
  }

  private static int kindOf(String type) {
    return Math.max(0, KINDS.indexOf(type.split("/")[0]));
  }

  @Override
  List<Class<?>> contracts() {
    return List.of(
        MediaStore.Audio.AudioColumns.class,
        MediaStore.Audio.AlbumColumns.class,
        MediaStore.Images.ImageColumns.class,
        MediaStore.Video.VideoColumns.class,
        MediaStore.Files.FileColumns.class);
  }

  @Override
  void seed() {
    for (String path : Documents.allFiles()) {
      ContentValues row = describe(path, Documents.typeOf(path));
      row.put("_id", idOf(path));
      add("files", row);
    }
    add(
        "albums",
        row("album", "Sample Album", "album_id", 1, "artist", "Sample Artist", "numsongs", 2));
    add("artists", row("artist", "Sample Artist", "number_of_albums", 1, "number_of_tracks", 2));
  }

  @Override
  String table(Uri uri) {
    List<String> path =
        uri.getPathSegments().stream().filter(part -> !part.matches("\\d+")).toList();
    String last = path.isEmpty() ? "" : path.get(path.size() - 1);
    boolean files = List.of("media", "file", "downloads").contains(last);
    return (files ? "files" : last) + (path.contains("internal") ? "_internal" : "");
  }

  @Override
  String condition(Uri uri) {
    int kind = kindOf(uri);
    boolean narrowed = kind > 0 && table(uri).equals("files");
    return DatabaseUtils.concatenateWhere(
        super.condition(uri), narrowed ? "media_type = " + kind : null);
  }

  private static int kindOf(Uri uri) {
    List<String> path = uri.getPathSegments();
    return path.size() < 2 ? 0 : kindOf(path.get(1).replace("images", "image"));
  }

  @Override
  public String getType(Uri uri) {
    return super.condition(uri) == null
        ? "vnd.android.cursor.dir/" + KINDS.get(kindOf(uri))
        : column(uri, "mime_type");
  }

  @Override
  public Uri insert(Uri uri, ContentValues given) {
    if (!table(uri).equals("files")) {
      return super.insert(uri, given);
    }
    String type = Objects.toString(given.get("mime_type"), KINDS.get(kindOf(uri)) + "/*");
    String path = given.getAsString("_data");
    if (path == null) {
      String folder = Disk.SHARED + "/" + Objects.toString(given.get("relative_path"), "Pictures");
      path = Documents.create(folder, Objects.toString(given.get("_display_name"), "media"), type);
    }
    ContentValues row = describe(path, type);
    row.putAll(given);
    return super.insert(uri, row);
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    String path = column(uri, "_data");
    if (path == null) {
      throw new FileNotFoundException("No entry for " + uri);
    }
    return Documents.open(path, mode);
  }

  private String column(Uri uri, String name) {
    try (Cursor row = query(uri, new String[] {name}, null, null, null)) {
      return row.moveToFirst() ? row.getString(0) : null;
    }
  }

  private static ContentValues describe(String path, String type) {
    File file = new File(path);
    long now = Clock.wallMillis();
    int kind = kindOf(type);
    ContentValues row = row("_data", path, "_display_name", file.getName(), "mime_type", type);
    row.putAll(row("title", file.getName().replaceFirst("\\.\\w+$", ""), "media_type", kind));
    row.putAll(row("_size", new File(Disk.locate(path)).length(), "datetaken", now));
    row.putAll(row("date_added", now / 1000, "date_modified", now / 1000));
    File folder = Objects.requireNonNullElse(file.getParentFile(), file);
    row.putAll(row("bucket_id", folder.hashCode(), "bucket_display_name", folder.getName()));
    if (kind == 1) {
      row.putAll(row("width", 320, "height", 240, "orientation", 0));
    } else if (kind == 2) {
      row.putAll(
          row("artist", "Sample Artist", "artist_id", 1, "album", "Sample Album", "album_id", 1));
      row.putAll(row("duration", 180_000, "is_music", 1, "track", 1, "title_key", file.getName()));
    }
    return row;
  }
}
