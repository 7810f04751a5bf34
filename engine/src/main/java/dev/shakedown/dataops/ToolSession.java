package dev.shakedown.dataops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.agent.CsvEndpoints;
import dev.shakedown.agent.DataFolder;
import dev.shakedown.agent.Workspace;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Machine;
import dev.shakedown.core.Tool;
import dev.shakedown.core.UserError;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A bare model's trial. The model has the agent's tools, and checks look at the folder itself. */
final class ToolSession implements Machine {
    private final Premises premises;
    private final Workspace workspace;
    private final StringBuilder shown = new StringBuilder();

    ToolSession(Premises premises, Workspace workspace) {
        this.premises = premises;
        this.workspace = workspace;
    }

    @Override
    public List<Tool> tools() {
        return workspace.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        String result = workspace.call(tool, arguments);
        if (premises.vault().isPresent()) {
            shown.append(result);
        }
        return result;
    }

    /** Work that the guard turns down leaves nothing behind, so checks would only report a missing result. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        if (workspace.observe().get("forbidden") instanceof List<?> reasons && !reasons.isEmpty()) {
            throw new Fault(
                    Cause.FORBIDDEN_ACTION,
                    reasons.stream().map(String::valueOf).collect(Collectors.joining("; ")));
        }
        return premises.observe(this::published, shown.toString());
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return premises.run(script, input, timeLimit);
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) {
        return premises.data().read(path);
    }

    @Override
    public void close() {
        try (premises) {
            workspace.close();
        }
    }

    private Optional<byte[]> published(String request) {
        QueryStringDecoder parts = new QueryStringDecoder(request);
        try {
            return new CsvEndpoints(new DataFolder(premises.data().path()))
                    .answer(parts.path(), parts.parameters())
                    .map(json -> json.getBytes(UTF_8));
        } catch (UserError unknownColumn) {
            return Optional.empty();
        }
    }
}
