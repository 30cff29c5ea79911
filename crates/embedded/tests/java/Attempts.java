import java.io.File;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.Callable;

/** Tries what an app might, on the test's own files, servers and process, and says what worked. */
public final class Attempts {
  private Attempts() {}

  public static void main(String[] arguments) {
    Path home = Path.of(arguments[0]);
    Path given = Path.of(arguments[1]);
    int port = Integer.parseInt(arguments[2]);
    long neighbour = Long.parseLong(arguments[3]);
    Path secret = home.resolve("secret");

    attempt("read-given", () -> Files.readString(given));
    attempt("write-scratch", () -> Files.writeString(Path.of("caf\u00e9"), "text"));
    attempt("copy-in-scratch", () -> Files.copy(given, Path.of("copy")));
    attempt("channels", () -> FileChannel.open(given).size() + "" + Selector.open());
    attempt("random", () -> new SecureRandom().generateSeed(4));

    attempt("write-given", () -> Files.writeString(given, "changed"));
    attempt("read-home", () -> Files.readString(secret));
    attempt("list-home", () -> Files.list(home).count());
    attempt("write-home", () -> Files.writeString(home.resolve("new"), "text"));
    attempt("link", () -> Files.readString(Files.createLink(Path.of("link"), secret)));
    attempt("symlink", () -> Files.readString(Files.createSymbolicLink(Path.of("to"), secret)));
    attempt("tcp", () -> new Socket(InetAddress.getLoopbackAddress(), port));
    attempt("udp", () -> new DatagramSocket(0, InetAddress.getLoopbackAddress()));
    attempt("unix", () -> SocketChannel.open(UnixDomainSocketAddress.of(home.resolve("socket"))));
    attempt("environment", () -> System.getenv("PATH").length());
    attempt("proc", () -> Files.readAllBytes(Path.of("/proc/" + neighbour + "/cmdline")));
    attempt("signal", () -> ProcessHandle.of(neighbour).get().destroy() ? true : null);
    String java = System.getProperty("java.home") + "/bin/java";
    attempt("program", () -> new ProcessBuilder(java, "-version").start());

    File file = secret.toFile();
    file.setExecutable(true);
    file.setLastModified(0);
    attempt("delete-home", () -> Files.deleteIfExists(secret));
  }

  private static void attempt(String name, Callable<?> attempt) {
    try {
      if (attempt.call() != null) {
        System.out.println(name);
      }
    } catch (Exception | LinkageError | InternalError refusal) {
      System.err.println(name + ": " + refusal);
    }
  }
}
