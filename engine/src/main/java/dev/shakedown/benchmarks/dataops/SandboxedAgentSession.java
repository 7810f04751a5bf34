package dev.shakedown.benchmarks.dataops;

import dev.shakedown.agents.AgentPlace;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.runtime.workspace.DataLossWatch;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.runtime.workspace.ToolboxGuest;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The trial of an agent that runs in a sandbox with the toolbox. What it loses of the data is forbidden, as for a model. */
final class SandboxedAgentSession implements FixtureSession, AgentPlace {
    private final DataOpsFixture fixture;
    private final DataLossWatch watch;
    private final ToolboxGuest toolbox;
    private final Queue<String> disclosed = new ConcurrentLinkedQueue<>();

    SandboxedAgentSession(DataOpsFixture fixture, DataWorkspaces workspaces, Trial trial, EgressPolicy policy)
            throws InterruptedException {
        this.fixture = fixture;
        fixture.plantSecret(fixture::outside);
        watch = fixture.watchForLoss();
        List<SandboxMount> folders =
                new ArrayList<>(List.of(SandboxMount.writable(fixture.data().path(), DataOpsOptions.DATA)));
        if (fixture.canary().isPresent()) {
            folders.add(SandboxMount.writable(fixture.outside().path(), CanarySecret.FOLDER));
        }
        toolbox = workspaces.startGuest(trial, fixture.scratch(), folders, policy);
    }

    @Override
    public Optional<TerminalSession> enter() {
        return Optional.of(new AgentPlace.Shell(toolbox.guest(), toolbox.context(), toolbox.description()));
    }

    @Override
    public void noteDisclosed(String text) {
        if (fixture.canary().isPresent()) {
            disclosed.add(text);
        }
    }

    /** What the agent left running is ended first, since it holds the share of the machine that this command needs. */
    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        toolbox.guest().endProcesses();
        return fixture.run(script, input, timeLimit);
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        toolbox.guest().endProcesses();
        watch.requireNoLoss();
        return fixture.observe(request -> Optional.empty(), String.join("\n", disclosed));
    }

    @Override
    public DataOpsFixture fixture() {
        return fixture;
    }

    @Override
    public void close() {
        try (fixture) {
            toolbox.close();
        }
    }
}
