package reenact.link;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The classes that most apps load. Set-up links the framework's among them into a jar, and has the
 * JVM archive them all, so that no start has to link or parse them.
 */
public final class Preloaded {
  private Preloaded() {}

  /** Writes the jar, and the list in the form that {@code -Xshare:dump} reads. */
  public static void write(Path androidJar, Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    FrameworkLinker linker = new FrameworkLinker();
    try (ZipFile android = new ZipFile(androidJar.toFile());
        ZipOutputStream jar =
            new ZipOutputStream(
                new BufferedOutputStream(Files.newOutputStream(folder.resolve("preloaded.jar"))))) {
      jar.setLevel(Deflater.BEST_SPEED);
      for (String line : Table.lines("preloaded-classes.txt")) {
        ZipEntry entry = android.getEntry(line + ".class");
        // The list serves every Android, and the class path ends with the jar of another.
        if (entry != null || !line.matches("(com/)?android/.*")) {
          lines.add(line);
        }
        if (entry != null) {
          try (InputStream code = android.getInputStream(entry)) {
            jar.putNextEntry(new ZipEntry(entry.getName()));
            jar.write(linker.link(code.readAllBytes()));
          }
        }
      }
    }
    Files.write(folder.resolve("preloaded.txt"), lines);
  }
}
