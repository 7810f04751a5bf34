package dev.shakedown.engine.solver;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A session's tools, each with what it does. Descriptions, results and errors are all sent to the model, so a change
 * to their wording changes the hashes of stored requests.
 */
public final class ToolDispatcher {
    private static final int LONGEST_NAME = 80;
    private static final String EXIT_CODE = "[exit code ";

    private final List<Tool> tools = new ArrayList<>();
    private final Map<String, Action> actions = new HashMap<>();

    public interface Action {
        /** @return what the model is told */
        String run(ToolArguments arguments) throws InterruptedException;
    }

    /** Tools are offered in the order in which they were added. */
    public ToolDispatcher add(Tool tool, Action action) {
        tools.add(tool);
        actions.put(tool.name(), action);
        return this;
    }

    public List<Tool> tools() {
        return List.copyOf(tools);
    }

    public String call(String name, Map<String, Object> arguments) throws InterruptedException {
        Action action = actions.get(name);
        if (action == null) {
            throw unknown(name, actions.keySet());
        }
        return action.run(new ToolArguments(arguments));
    }

    /** A tool whose parameters are all strings. */
    public static Tool withStrings(String name, String description, List<String> required, String... optional) {
        Map<String, Object> properties = new LinkedHashMap<>();
        Stream.concat(required.stream(), Stream.of(optional))
                .forEach(key -> properties.put(key, Map.of("type", "string")));
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put("required", required);
        return new Tool(name, description, schema);
    }

    /** What a model is told of a command that ran to its end. */
    public static String commandResult(int exitCode, String... streams) {
        return Stream.of(streams)
                        .map(printed -> printed.isEmpty() || printed.endsWith("\n") ? printed : printed + "\n")
                        .collect(Collectors.joining())
                + EXIT_CODE + exitCode + "]";
    }

    /** The reverse of {@link #commandResult}, with all that was printed in {@code stdout}. */
    public static MachineSession.Output commandOutput(String result) {
        int mark = result.lastIndexOf(EXIT_CODE);
        int exitCode = Integer.parseInt(result, mark + EXIT_CODE.length(), result.length() - 1, 10);
        return new MachineSession.Output(exitCode, result.substring(0, mark), "");
    }

    static ToolError unknown(String name, Collection<String> known) {
        String shown = Texts.abridge(name, LONGEST_NAME);
        return new ToolError("there is no tool '" + shown + "'" + Texts.suggest(shown, known));
    }
}
