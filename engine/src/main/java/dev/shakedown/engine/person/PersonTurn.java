package dev.shakedown.engine.person;

import dev.shakedown.engine.solver.ToolCalls;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** What a model would be asked and could do at one point of a trial, and nothing more. */
public final class PersonTurn {
    private static final String SHELL = "shell";

    private final ModelRequest request;
    private final Session session;
    private final Trial trial;
    private boolean worked;

    PersonTurn(ModelRequest request, Session session, Trial trial) {
        this.trial = trial;
        this.request = request;
        this.session = session;
    }

    /** What was said since the last reply. The tool loop's own rules on turns are left out, as none binds a person. */
    public String question() {
        StringJoiner text = new StringJoiner("\n\n");
        List<Message> unanswered = request.messages().reversed().stream()
                .takeWhile(message -> message.speaker() != Message.Speaker.ASSISTANT)
                .toList();
        for (Message message : unanswered.reversed()) {
            if (message.speaker() != Message.Speaker.SYSTEM || !hasTools()) {
                text.add(message.text().strip());
                message.parts(MessagePart.Image.class).forEach(image -> text.add("[an image, which cannot be shown]"));
            }
        }
        return text.toString();
    }

    /** A line for each tool, with its arguments and what a model is told of it. */
    public String toolDescriptions() {
        StringJoiner text = new StringJoiner("\n");
        for (Tool tool : request.tools()) {
            Object names = tool.parameters().get("properties") instanceof Map<?, ?> named ? named.keySet() : List.of();
            text.add("Tool " + tool.name() + " " + names + ": "
                    + tool.description().strip());
        }
        return text.toString();
    }

    public boolean hasTools() {
        return !request.tools().isEmpty();
    }

    /** The session, for one who works in it directly. Empty unless it is of this kind and offers a model a shell. */
    public <T> Optional<T> shellOf(Class<T> kind) {
        return Optional.of(session)
                .filter(open -> kind.isInstance(open) && hasShell())
                .map(kind::cast);
    }

    /** Records work that did not go through a tool. */
    public void markWorked() {
        worked = true;
    }

    /** @throws ToolError if there is no shell, or the command was refused or stopped at a limit */
    public MachineSession.Output run(String command) throws InterruptedException {
        if (!hasShell()) {
            throw new ToolError("this task has no shell");
        }
        return ToolDispatcher.commandOutput(call(SHELL, Json.write(Map.of("command", command))));
    }

    /**
     * @param arguments a JSON object, or blank
     * @throws ToolError with what a model would be told
     */
    public String call(String tool, String arguments) throws InterruptedException {
        worked |= hasTools();
        return new ToolCalls(
                        session,
                        trial.servedTools(session),
                        request.tools(),
                        trial.toolCalls(),
                        ToolLoopSolver.DEFAULT.outputLimit())
                .call(tool, arguments);
    }

    boolean worked() {
        return worked;
    }

    private boolean hasShell() {
        return request.tools().stream().anyMatch(tool -> tool.name().equals(SHELL));
    }
}
