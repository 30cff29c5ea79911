package reenact.providers;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import reenact.hooks.Clock;
import reenact.hooks.Disk;
import reenact.os.MimeTypes;

/**
 * Shared storage as the document picker serves it. Paths are the phone's; no permission is needed.
 */
public final class Documents extends ContentProvider {
  static final String AUTHORITY = "com.android.externalstorage.documents";

  private static final String VOLUME = "primary:";
  private static final String[] COLUMNS = {
    Document.COLUMN_DOCUMENT_ID,
    Document.COLUMN_DISPLAY_NAME,
    Document.COLUMN_MIME_TYPE,
    Document.COLUMN_SIZE,
    Document.COLUMN_LAST_MODIFIED,
    Document.COLUMN_FLAGS
  };

  private static final int ABILITIES =
      Document.FLAG_SUPPORTS_WRITE
          | Document.FLAG_SUPPORTS_DELETE
          | Document.FLAG_DIR_SUPPORTS_CREATE;

  /** Every file in shared storage but the apps' own, in order. */
  public static List<String> allFiles() {
    try (Stream<Path> files = Files.walk(onHost(Disk.SHARED).toPath())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> Disk.asOnPhone(file.toString()))
          .filter(file -> !file.startsWith(Disk.SHARED + "/Android/"))
          .sorted()
          .toList();
    } catch (IOException unreadable) {
      throw new InternalError("shared storage cannot be listed: " + unreadable);
    }
  }

  public static String typeOf(String path) {
    return onHost(path).isDirectory()
        ? Document.MIME_TYPE_DIR
        : Objects.toString(
            MimeTypes.ofExtension(path.substring(path.lastIndexOf('.') + 1)),
            "application/octet-stream");
  }

  public static Uri uriOf(String path) {
    return DocumentsContract.buildDocumentUri(AUTHORITY, idOf(path));
  }

  public static Uri treeOf(String folder) {
    return DocumentsContract.buildTreeDocumentUri(AUTHORITY, idOf(folder));
  }

  /** Makes an empty file or a folder, and returns its path. */
  public static String create(String folder, String name, String type) {
    String path = new File(folder, name.replaceAll("[/\\x00]|^\\.*$", "_")).getPath();
    boolean isFolder = Document.MIME_TYPE_DIR.equals(type);
    try {
      Files.createDirectories(onHost(isFolder ? path : folder).toPath());
      if (!isFolder) {
        Files.write(onHost(path).toPath(), new byte[0]);
      }
    } catch (IOException unwritable) {
      // Opening the document will fail, as it does when a provider could not make it.
    }
    return path;
  }

  static ParcelFileDescriptor open(String path, String mode) throws FileNotFoundException {
    return ParcelFileDescriptor.open(onHost(path), ParcelFileDescriptor.parseMode(mode));
  }

  @Override
  public boolean onCreate() {
    return true;
  }

  @Override
  public String getType(Uri uri) {
    return typeOf(pathOf(uri));
  }

  @Override
  public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
    return open(pathOf(uri), mode);
  }

  @Override
  public Cursor query(Uri uri, String[] columns, String where, String[] values, String order) {
    String path = pathOf(uri);
    Stream<String> paths =
        "children".equals(uri.getLastPathSegment())
            ? Stream.of(Objects.requireNonNullElse(onHost(path).list(), new String[0]))
                .sorted()
                .map(name -> path + "/" + name)
            : Stream.of(path).filter(one -> onHost(one).exists());
    MatrixCursor rows = new MatrixCursor(columns == null ? COLUMNS : columns);
    paths.forEach(
        one ->
            rows.newRow()
                .add(Document.COLUMN_DOCUMENT_ID, idOf(one))
                .add(Document.COLUMN_DISPLAY_NAME, onHost(one).getName())
                .add(Document.COLUMN_MIME_TYPE, typeOf(one))
                .add(Document.COLUMN_SIZE, onHost(one).length())
                .add(Document.COLUMN_LAST_MODIFIED, Clock.wallMillis())
                .add(Document.COLUMN_FLAGS, ABILITIES));
    return rows;
  }

  @Override
  @SuppressWarnings("deprecation")
  public Bundle call(String method, String argument, Bundle extras) {
    Uri uri = extras.getParcelable(DocumentsContract.EXTRA_URI);
    Bundle answer = new Bundle();
    if (method.equals(DocumentsContract.METHOD_CREATE_DOCUMENT)) {
      String name = extras.getString(Document.COLUMN_DISPLAY_NAME);
      String made = create(pathOf(uri), name, extras.getString(Document.COLUMN_MIME_TYPE));
      answer.putParcelable(
          DocumentsContract.EXTRA_URI,
          DocumentsContract.buildDocumentUriUsingTree(uri, idOf(made)));
    } else if (method.equals(DocumentsContract.METHOD_DELETE_DOCUMENT)) {
      delete(uri, null, null);
    } else {
      throw new UnsupportedOperationException(method);
    }
    return answer;
  }

  @Override
  public int delete(Uri uri, String where, String[] values) {
    return onHost(pathOf(uri)).delete() ? 1 : 0;
  }

  @Override
  public Uri insert(Uri uri, ContentValues row) {
    throw new UnsupportedOperationException("Insert not supported");
  }

  @Override
  public int update(Uri uri, ContentValues row, String where, String[] values) {
    throw new UnsupportedOperationException("Update not supported");
  }

  private static String idOf(String path) {
    return VOLUME + path.replaceFirst("^(" + Disk.SHARED + "|/sdcard)/?", "");
  }

  private static String pathOf(Uri uri) {
    List<String> parts = uri.getPathSegments();
    String id = parts.get(parts.size() >= 4 ? 3 : 1);
    return Disk.SHARED + "/" + id.substring(id.indexOf(':') + 1);
  }

  private static File onHost(String path) {
    return new File(Disk.locate(path));
  }
}
