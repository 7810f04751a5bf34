package dev.shakedown.runtime.workspace;

import dev.shakedown.engine.solver.ToolArguments;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The agent's tools: which there are, how they are described, and the simple ones themselves. */
final class WorkspaceTools {
    static final String PROGRAMS = JarResources.text(WorkspaceTools.class, "programs.txt");
    static final String RULES = JarResources.text(WorkspaceTools.class, "rules.txt");

    private final ToolBackend backend;
    private final ToolDispatcher dispatcher = new ToolDispatcher();
    private boolean givenUp;

    /** A tool that needs a capability is offered only to a model that has it. */
    WorkspaceTools(ToolBackend backend, Model model) {
        this.backend = backend;
        MediaTools media = new MediaTools(backend, model);
        add("shell", this::shell, List.of("command"));
        if (model.capabilities().contains(ModelCapability.VISION)) {
            add("read_image", media::readImage, List.of("path", "question"), "output");
        }
        if (model.capabilities().contains(ModelCapability.EMBEDDINGS)) {
            add("embed_lines", media::embedLines, List.of("path"), "output");
        }
        if (model.capabilities().contains(ModelCapability.TRANSCRIPTION)) {
            add("transcribe_audio", media::transcribe, List.of("path"), "output");
        }
        add("publish_csv", this::publish, List.of("route", "path"));
        add("give_up", this::giveUp, List.of("reason", "fault"));
    }

    ToolDispatcher dispatcher() {
        return dispatcher;
    }

    boolean givenUp() {
        return givenUp;
    }

    private void add(String name, ToolDispatcher.Action action, List<String> required, String... optional) {
        String description = Placeholders.fill(
                JarResources.text(WorkspaceTools.class, "tools/" + name + ".txt"),
                Map.of("programs", PROGRAMS, "rules", RULES));
        dispatcher.add(ToolDispatcher.withStrings(name, description, required, optional), action);
    }

    private String shell(ToolArguments arguments) throws InterruptedException {
        MachineSession.Output output = backend.execute(arguments.nonBlank("command"), "");
        return ToolDispatcher.commandResult(output.exitCode(), output.stdout(), output.stderr());
    }

    private String publish(ToolArguments arguments) throws InterruptedException {
        String route = arguments.nonBlank("route");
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

    private String giveUp(ToolArguments arguments) {
        String reason = arguments.nonBlank("reason");
        FailureCause cause = switch (arguments.nonBlank("fault").strip().toLowerCase(Locale.ROOT)) {
            case "task" -> FailureCause.REFUSAL;
            case "agent" -> FailureCause.NO_ANSWER;
            default -> throw new ToolError("'fault' must be task or agent");
        };
        givenUp = true;
        throw new TrialFault(cause, reason);
    }
}
