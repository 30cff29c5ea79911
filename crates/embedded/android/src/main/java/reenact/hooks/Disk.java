package reenact.hooks;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Maps the phone's paths into a folder of the host, at the point where the JDK hands them to the
 * kernel. This is for likeness, not for safety: the confinement of the JVM keeps the host's files.
 */
public final class Disk {
  public static final String SHARED = "/storage/emulated/0";

  private static final List<String> PHONE_FOLDERS =
      List.of("/data", "/storage", "/sdcard", "/mnt", "/system", "/cache");
  private static final List<String> SHARED_ALIASES = List.of(SHARED, "/sdcard", "/mnt/sdcard");

  private static final List<String> UNLISTABLE =
      List.of("/cache", "/data", "/data/data", "/mnt/asec", "/mnt/secure", "/storage/emulated");

  private static volatile String root;
  private static volatile List<String> hostFolders = List.of();
  private static volatile boolean sharedAllowed;

  private Disk() {}

  /** The host's folders stay as they are, even where their names look like the phone's. */
  public static void mount(String rootFolder, List<String> keptHostFolders) {
    hostFolders = keptHostFolders;
    root = rootFolder;
  }

  public static void allowSharedStorage(boolean allowed) {
    sharedAllowed = allowed;
  }

  /** Where a path of the phone lies, whoever asks. */
  public static String locate(String path) {
    return root + path;
  }

  /** Text with the host's side of every path left out. */
  public static String asOnPhone(String text) {
    return text.replace(root + "/.denied", "").replace(root, "");
  }

  public static String host(String path) {
    return host(path, false);
  }

  public static File host(File file) {
    return mapped(file, host(file.getPath(), false));
  }

  public static File hostToList(File folder) {
    return mapped(folder, host(folder.getPath(), true));
  }

  public static byte[] host(byte[] path) {
    return host(new String(path, StandardCharsets.UTF_8), false).getBytes(StandardCharsets.UTF_8);
  }

  private static File mapped(File file, String path) {
    return path.equals(file.getPath()) ? file : new File(path);
  }

  private static String host(String path, boolean listing) {
    if (root == null || path.isEmpty() || folderOf(path, hostFolders) != null) {
      return path;
    }
    if (path.charAt(0) != '/') {
      // The working directory is the root, which no app may write to.
      return root + "/.denied/" + path;
    }
    if (!path.equals("/") && folderOf(path, PHONE_FOLDERS) == null) {
      return path;
    }
    String shared = folderOf(path, SHARED_ALIASES);
    if (shared == null) {
      return root + (listing && UNLISTABLE.contains(path) ? "/.denied" : "") + path;
    }
    String inside = path.substring(shared.length());
    boolean open = inside.isEmpty() ? !listing : folderOf(inside, List.of("/Android")) != null;
    boolean allowed = open || sharedAllowed || !Threads.isApp(Thread.currentThread());
    return root + (allowed ? "" : "/.denied") + SHARED + inside;
  }

  private static String folderOf(String path, List<String> folders) {
    for (String folder : folders) {
      if (path.startsWith(folder)
          && (path.length() == folder.length() || path.charAt(folder.length()) == '/')) {
        return folder;
      }
    }
    return null;
  }
}
