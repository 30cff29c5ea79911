package reenact;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.system.InstalledApp;
import reenact.system.Profile;

/** The conversation with Rust: one JSON object a line each way, until standard input ends. */
final class Protocol {
  private final BufferedReader requests;
  private final OutputStream replies;

  Protocol(InputStream requests, OutputStream replies) {
    this.requests = new BufferedReader(new InputStreamReader(requests, StandardCharsets.UTF_8));
    this.replies = replies;
  }

  void serve(Options options) throws Exception {
    Device device;
    try {
      device = new Device(options);
    } catch (InstalledApp.Refused refused) {
      while (requests.readLine() != null) {
        send(new JSONObject().put("refused", refused.getMessage()));
      }
      return;
    }
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      JSONObject reply;
      try {
        reply = answer(device, new JSONObject(line));
      } catch (Exception | Error fault) {
        StringWriter trace = new StringWriter();
        fault.printStackTrace(new PrintWriter(trace));
        reply = new JSONObject().put("error", trace.toString());
      }
      send(device.isWornOut() ? reply.put("retire", true) : reply);
    }
  }

  private static JSONObject answer(Device device, JSONObject request) throws Exception {
    switch (request.getString("request")) {
      case "install":
        device.install(Profile.from(request.getJSONObject("profile")));
        return new JSONObject();
      case "perform":
        boolean hasty = request.getString("pace").equals("hasty");
        return device.perform(request.getJSONObject("action"), hasty);
      case "screenshot":
        return new JSONObject().put("png", Base64.getEncoder().encodeToString(device.screenshot()));
      default:
        throw new JSONException("unknown request " + request);
    }
  }

  private void send(JSONObject reply) throws IOException {
    replies.write((reply + "\n").getBytes(StandardCharsets.UTF_8));
    replies.flush();
  }
}
