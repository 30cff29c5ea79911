import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import maestro.js.JsEngine;
import maestro.orchestra.MaestroCommand;
import maestro.orchestra.yaml.YamlCommandReader;

/** Gives each flow that one file lists to Maestro's parser, and writes its answers to another. */
public final class ParseFlows {
  public static void main(String[] files) throws Exception {
    List<Map<String, Object>> answers = new ArrayList<>();
    for (String flow : Files.readAllLines(Path.of(files[0]))) {
      answers.add(parse(Path.of(flow)));
    }
    new ObjectMapper().writeValue(Path.of(files[1]).toFile(), answers);
  }

  private static Map<String, Object> parse(Path flow) {
    List<String> scripts = new ArrayList<>();
    List<String> typed = new ArrayList<>();
    Map<String, Object> answer = new HashMap<>(Map.of("scripts", scripts, "typed", typed));
    List<MaestroCommand> commands = List.of();
    try {
      commands = YamlCommandReader.INSTANCE.readCommands(flow);
    } catch (RuntimeException refusal) {
      answer.put("refusal", String.valueOf(refusal.getMessage()));
    }
    for (MaestroCommand written : commands) {
      try {
        MaestroCommand command = written.evaluateScripts(recorder(scripts));
        if (command.getInputTextCommand() != null) {
          typed.add(command.getInputTextCommand().getText());
        }
      } catch (RuntimeException needsRealValues) {
        // The scripts that it asked for are recorded.
      }
    }
    return answer;
  }

  /** An engine that runs nothing. */
  private static JsEngine recorder(List<String> scripts) {
    return (JsEngine)
        Proxy.newProxyInstance(
            JsEngine.class.getClassLoader(),
            new Class<?>[] {JsEngine.class},
            (engine, method, arguments) -> {
              scripts.add(String.valueOf(arguments[0]));
              return "";
            });
  }
}
