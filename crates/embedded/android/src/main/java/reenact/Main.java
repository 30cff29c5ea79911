package reenact;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import reenact.link.Agent;
import reenact.link.FrameworkLinker;
import reenact.link.Preloaded;
import reenact.link.Replacements;
import reenact.link.Shadows;
import reenact.os.NativeRuntime;
import reenact.security.CryptoProviders;

/** Starts one Android in this JVM. No class of the framework may load before the linker is set. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    InputStream requests = System.in;
    OutputStream replies = new FileOutputStream(FileDescriptor.out);
    PrintStream log = System.err;
    PrintStream appOutput = Options.LOG ? log : new PrintStream(OutputStream.nullOutputStream());
    System.setIn(InputStream.nullInputStream());
    System.setOut(appOutput);
    System.setErr(appOutput);
    int status = 0;
    try {
      Options options = Options.parse(arguments);
      Replacements.register();
      Shadows.configure(options.api());
      if (options.preparing()) {
        NativeRuntime.unpack(options);
        Preloaded.write(options.android(), options.runtime());
      } else {
        CryptoProviders.register();
        Agent.patchJdk();
        Agent.linkFramework(options.android(), new FrameworkLinker());
        new Protocol(requests, replies).serve(options);
      }
    } catch (Throwable fault) {
      fault.printStackTrace(log);
      status = 1;
    }
    Runtime.getRuntime().halt(status);
  }
}
