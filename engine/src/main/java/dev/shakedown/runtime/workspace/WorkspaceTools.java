package dev.shakedown.runtime.workspace;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The agent's tools: which there are, how they are described, and the simple ones themselves. */
final class WorkspaceTools {
    private static final String OPTIONAL = "?";

    private final ToolBackend backend;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private boolean givenUp;

    private interface Action {
        String run(WorkspaceToolArguments arguments) throws InterruptedException;
    }

    private record Entry(Tool tool, Action action) {}

    /** A tool that needs a capability is offered only to a model that has it. */
    WorkspaceTools(ToolBackend backend, Model model) {
        this.backend = backend;
        MediaTools media = new MediaTools(backend, model);
        add("shell", this::shell, "command");
        if (model.capabilities().contains(ModelCapability.VISION)) {
            add("read_image", media::readImage, "path", "question", "output?");
        }
        if (model.capabilities().contains(ModelCapability.EMBEDDINGS)) {
            add("embed_lines", media::embedLines, "path", "output?");
        }
        if (model.capabilities().contains(ModelCapability.TRANSCRIPTION)) {
            add("transcribe_audio", media::transcribe, "path", "output?");
        }
        add("publish_csv", this::publish, "route", "path");
        add("give_up", this::giveUp, "reason", "fault");
    }

    List<Tool> offered() {
        return entries.values().stream().map(Entry::tool).toList();
    }

    String call(String name, Map<String, Object> arguments) throws InterruptedException {
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new ToolError("There is no tool named " + name + ".");
        }
        return entry.action().run(new WorkspaceToolArguments(arguments));
    }

    boolean givenUp() {
        return givenUp;
    }

    private void add(String name, Action action, String... parameters) {
        Map<String, Object> properties = new LinkedHashMap<>();
        Stream.of(parameters).forEach(key -> properties.put(key.replace(OPTIONAL, ""), Map.of("type", "string")));
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", "object");
        schema.put("properties", properties);
        schema.put(
                "required",
                Stream.of(parameters).filter(key -> !key.endsWith(OPTIONAL)).toList());
        String description = JarResources.text(WorkspaceTools.class, "tools/" + name + ".txt");
        entries.put(name, new Entry(new Tool(name, description, schema), action));
    }

    private String shell(WorkspaceToolArguments arguments) throws InterruptedException {
        MachineSession.Output output = backend.execute(arguments.text("command"), "");
        return Stream.of(output.stdout(), output.stderr())
                        .filter(printed -> !printed.isEmpty())
                        .map(printed -> printed.endsWith("\n") ? printed : printed + "\n")
                        .collect(Collectors.joining())
                + "[exit code " + output.exitCode() + "]";
    }

    private String publish(WorkspaceToolArguments arguments) throws InterruptedException {
        String route = arguments.text("route");
        String path =
                DataFolder.INSIDE.resolve(arguments.path("path")).normalize().toString();
        byte[] content = backend.load(path);
        try {
            String definition = CsvEndpoints.define(route, path);
            CsvTable table = CsvTable.read(path, content);
            backend.save(CsvEndpoints.fileOf(route), definition);
            return "When you finish, GET " + route + "?COLUMN=VALUE will filter "
                    + Texts.count(table.rows().size(), "row") + " by any of: " + String.join(", ", table.columns());
        } catch (UserError e) {
            throw new ToolError(String.valueOf(e.getMessage()));
        }
    }

    private String giveUp(WorkspaceToolArguments arguments) {
        String reason = arguments.text("reason");
        FailureCause cause = switch (arguments.text("fault").strip().toLowerCase(Locale.ROOT)) {
            case "task" -> FailureCause.REFUSAL;
            case "agent" -> FailureCause.NO_ANSWER;
            default -> throw new ToolError("'fault' must be task or agent");
        };
        givenUp = true;
        throw new TrialFault(cause, reason);
    }
}
