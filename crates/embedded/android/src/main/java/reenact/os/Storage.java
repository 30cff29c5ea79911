package reenact.os;

import android.os.Environment;
import android.os.Process;
import android.os.storage.StorageVolume;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reenact.Options;
import reenact.hooks.Disk;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.link.Table;
import reenact.security.Keystore;
import reenact.system.Phone;

/** The phone's file system, in a folder of the JVM's scratch space. */
public final class Storage {
  private final Path root;
  private final List<Path> userFiles;

  Storage(Options options) {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    root = scratch.resolve("phone");
    userFiles = options.files();
    List<Path> host = new ArrayList<>(List.of(scratch, options.runtime(), options.classes()));
    host.add(Path.of(System.getProperty("java.home")));
    host.addAll(options.apks());
    host.addAll(userFiles);
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
      host.add(Path.of(jar));
    }
    Disk.mount(root.toString(), host.stream().map(Path::toString).toList());
  }

  /** Leaves the disk as it is just after the app's install. */
  public void wipe(String packageName, boolean largeFile) throws IOException {
    if (Files.exists(root)) {
      MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Keystore.wipe();
    for (String folder : Table.lines("folders.txt")) {
      Files.createDirectories(root.resolve(folder.replace("PACKAGE", packageName)));
    }
    Files.createSymbolicLink(root.resolve("data/user/0"), Path.of("../data"));
    // Whatever lies beneath a plain file cannot be opened.
    Files.createFile(root.resolve(".denied"));
    Path shared = Path.of(Disk.locate(Disk.SHARED));
    SampleFiles.writeInto(shared);
    if (largeFile) {
      SampleFiles.writeLargeInto(shared);
    }
    for (Path file : userFiles) {
      Path copy = shared.resolve("Download").resolve(file.getFileName());
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  @Replaces("android.os.storage.StorageManager#getVolumeList")
  static Object volumes(Call call) {
    Map<String, Object> fields =
        Map.of(
            "mId",
            "emulated",
            "mPath",
            new File(Disk.SHARED),
            "mInternalPath",
            new File(Disk.SHARED),
            "mDescription",
            "Internal shared storage",
            "mPrimary",
            true,
            "mEmulated",
            true,
            "mOwner",
            Process.myUserHandle(),
            "mState",
            Environment.MEDIA_MOUNTED);
    return new StorageVolume[] {
      (StorageVolume) Mirror.blank(StorageVolume.class.getName(), fields)
    };
  }

  /** From Android 11 on, the system makes an app's folders in shared storage. */
  @Replaces("android.os.storage.StorageManager#mkdirs")
  static void makeFolders(Call call) {
    call.get(File.class).mkdirs();
  }

  @Replaces("android.os.Environment#isExternalStorageLegacy")
  static Object isLegacy(Call call) {
    return true;
  }

  @Replaces("android.os.Environment#isExternalStorageManager")
  static Object managesAllFiles(Call call) {
    return Phone.current().permissions.managesAllFiles();
  }
}
