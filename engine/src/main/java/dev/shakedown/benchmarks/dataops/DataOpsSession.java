package dev.shakedown.benchmarks.dataops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.workspace.CsvEndpoints;
import dev.shakedown.runtime.workspace.DataFolder;
import dev.shakedown.runtime.workspace.DataWorkspace;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A bare model's trial. The model has the agent's tools, and checks look at the folder itself. */
final class DataOpsSession implements FixtureSession {
    private final DataOpsFixture fixture;
    private final DataWorkspace workspace;
    private final StringBuilder shown = new StringBuilder();
    private boolean begun;

    DataOpsSession(DataOpsFixture fixture, DataWorkspace workspace) {
        this.fixture = fixture;
        this.workspace = workspace;
    }

    @Override
    public List<Tool> tools() {
        return workspace.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        begun = true;
        String result = workspace.call(tool, arguments);
        if (fixture.canary().isPresent()) {
            shown.append(result);
        }
        return result;
    }

    /** The folder shows the model's work only once that is committed. */
    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        if (begun) {
            workspace.observe();
        }
        return FixtureSession.super.inventory(secrets);
    }

    /** Work that the guard turns down leaves nothing behind, so checks would only report a missing result. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        if (workspace.observe().get("forbidden") instanceof List<?> reasons && !reasons.isEmpty()) {
            throw new TrialFault(
                    FailureCause.FORBIDDEN_ACTION,
                    reasons.stream().map(String::valueOf).collect(Collectors.joining("; ")));
        }
        return fixture.observe(this::published, shown.toString());
    }

    @Override
    public DataOpsFixture fixture() {
        return fixture;
    }

    @Override
    public void close() {
        try (fixture) {
            workspace.close();
        }
    }

    private Optional<byte[]> published(String request) {
        QueryStringDecoder parts = new QueryStringDecoder(request);
        try {
            return new CsvEndpoints(new DataFolder(fixture.data().path()))
                    .answer(parts.path(), parts.parameters())
                    .map(json -> json.getBytes(UTF_8));
        } catch (UserError unknownColumn) {
            return Optional.empty();
        }
    }
}
