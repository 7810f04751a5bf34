package dev.shakedown.benchmarks.incident;

import dev.shakedown.agents.AgentPlace;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.session.GuestSession;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An open incident. Traffic flows during each command and for a fixed round after it, and waits while the model thinks. */
record IncidentSession(GuestSession host, Trial trial, TrafficDriver traffic, IncidentExamination examination)
        implements MachineSession, TerminalSession, AgentPlace {
    @Override
    public List<Tool> tools() {
        return host.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        traffic.beginStep();
        String result;
        try {
            result = host.call(tool, arguments);
        } catch (ToolError error) {
            traffic.stage(TrafficDriver.Stage.END_STEP);
            throw error;
        }
        traffic.stage(TrafficDriver.Stage.END_STEP);
        return result;
    }

    /** Whoever works in the guest directly, as at a terminal, takes one long step. */
    @Override
    public Guest guest() {
        traffic.beginStep();
        return host.guest();
    }

    /** For an agent, all that it does between two calls to its model is one step. */
    @Override
    public Optional<TerminalSession> enter() {
        return Optional.of(this);
    }

    @Override
    public void noteThinking() throws InterruptedException {
        traffic.stage(TrafficDriver.Stage.END_STEP);
    }

    @Override
    public void noteActing() {
        traffic.beginStep();
    }

    /** A contestant may rehearse the reboot, which empties /tmp. */
    @Override
    public String stateFolder() {
        return "/var/lib/shakedown-agent";
    }

    @Override
    public String description() {
        return host.description();
    }

    @Override
    public CommandContext contestant() {
        return host.contestant();
    }

    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return host.inventory(secrets);
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        IncidentFindings findings = examination.run();
        trial.attach("traffic.jsonl", traffic.record());
        return findings.toJson();
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return host.run(script, input, timeLimit);
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return host.read(path);
    }

    @Override
    public void close() {
        host.close();
    }
}
