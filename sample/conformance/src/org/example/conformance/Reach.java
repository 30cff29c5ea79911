package org.example.conformance;

import android.os.Bundle;
import android.text.InputType;
import android.widget.EditText;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.function.Supplier;

/** Uses a path and a loopback port that a test types in. A relative path is the app's own. */
public final class Reach extends Panel {
  @Override
  void fill(Bundle state) {
    EditText path = field("Path", InputType.TYPE_CLASS_TEXT);
    EditText port = field("Port", InputType.TYPE_CLASS_NUMBER);
    Supplier<File> file = () -> getFilesDir().toPath().resolve(path.getText().toString()).toFile();
    button(
        "Read a stream", () -> Journal.note("read " + firstLine(new FileInputStream(file.get()))));
    button(
        "Read a channel",
        () -> Journal.note("read " + firstLine(Files.newInputStream(file.get().toPath()))));
    button("Write", () -> write(file.get(), "the app's words"));
    backgroundButton("Connect", () -> connect(Integer.parseInt(port.getText().toString())));
  }

  private static void connect(int port) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 2000);
      Journal.note("connected");
    }
  }
}
