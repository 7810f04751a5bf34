package dev.shakedown.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.agents.gateway.GatewayOutcome;
import dev.shakedown.agents.gateway.ModelGateway;
import dev.shakedown.agents.mcp.McpEndpoint;
import dev.shakedown.engine.solver.ToolCalls;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import io.vertx.core.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One start of an agent's program in a guest, with a gateway of its own. */
final class AgentRun {
    /** Of the guest's loopback. A bridge lasts as long as its guest, so each run takes the next. */
    private static final int PORT_BEFORE_FIRST = 28_470;

    /** The kernel takes at most 128 KiB in one argument. */
    private static final int LONGEST_ARGUMENT = 120_000;

    private static final int LONGEST_LOG = 100_000;
    private static final int LONGEST_ANSWER = 200_000;
    private static final Duration STEP_LIMIT = Duration.ofMinutes(2);

    private final AgentProgram program;
    private final AgentProfile profile;
    private final Trial trial;
    private final int number;
    private final Guest guest;
    private final CommandContext context;
    private final AgentPlace place;
    private final @Nullable ToolCalls tools;

    record Result(Submission submission, int calls) {}

    /**
     * @param number counts the trial's runs from 1
     * @param tools those that it is offered, and the log of calls; null where checks see no calls
     */
    AgentRun(
            AgentProgram program,
            Trial trial,
            int number,
            Guest guest,
            CommandContext context,
            AgentPlace place,
            @Nullable ToolCalls tools) {
        this.place = place;
        this.tools = tools;
        this.program = program;
        this.profile = program.profile();
        this.trial = trial;
        this.number = number;
        this.guest = guest;
        this.context = context;
    }

    Result run(String prompt, Agent.Limits limits) throws InterruptedException {
        if (profile.namesPrompt() && (prompt.getBytes(UTF_8).length > LONGEST_ARGUMENT || prompt.contains("\0"))) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "the prompt does not fit in an argument; without {{prompt}}, the agent gets it on standard input");
        }
        Model model = trial.model(ModelRole.SOLVER);
        try (ScratchFolder scratch = program.sandbox().open(trial)) {
            PortBridge bridge = scratch.bridge(PORT_BEFORE_FIRST + number);
            try (ModelGateway gateway = ModelGateway.open(
                            program.vertx().get(),
                            SocketAddress.domainSocketAddress(bridge.socket().toString()),
                            program.model(),
                            model.replyingThrough(new ObservedModel(model, place, tools)),
                            limits);
                    McpEndpoint endpoint = endpoint(gateway)) {
                guest.bridge(bridge.port(), bridge.socket());
                return run(gateway, endpoint, "http://127.0.0.1:" + bridge.port(), prompt);
            }
        }
    }

    /** Null if there is no tool to offer. */
    private @Nullable McpEndpoint endpoint(ModelGateway gateway) {
        ToolCalls offered = tools;
        if (offered == null || offered.tools().isEmpty()) {
            return null;
        }
        return new McpEndpoint(
                program.vertx().get(),
                offered.tools(),
                offered.served().instructions(),
                call -> {
                    try (ResourcePool.Permit share = Sandbox.withinHeldShare()) {
                        return offered.make(call);
                    }
                },
                gateway::end);
    }

    private Result run(ModelGateway gateway, @Nullable McpEndpoint endpoint, String origin, String prompt)
            throws InterruptedException {
        Map<String, String> values = new HashMap<>(AgentPackage.PLATFORM);
        values.putAll(profile.valuesFor(program.model()));
        values.putAll(Map.of(
                AgentProfile.PROMPT,
                prompt,
                "model",
                program.model().id(),
                "gateway",
                origin,
                "token",
                gateway.token(),
                "state",
                place.stateFolder(),
                "package",
                AgentPackage.INSIDE,
                AgentProfile.MCP,
                endpoint == null ? "" : origin + gateway.serveTools(endpoint)));
        values.put(
                "mcp_settings",
                endpoint == null ? "" : Placeholders.fill(requireNonNull(profile.mcpSettings()), values));
        Map<String, String> variables = new HashMap<>(gateway.variables(origin));
        profile.variables().forEach((name, value) -> variables.put(name, Placeholders.fill(value, values)));
        writeState(values);
        MachineSession.Output output;
        Failure overrun = null;
        try {
            output = guest.runUntil(
                    profile.run().stream()
                            .map(word -> Placeholders.fill(word, values))
                            .toList(),
                    context.with(variables),
                    profile.namesPrompt() ? new byte[0] : prompt.getBytes(UTF_8),
                    gateway::watch);
        } catch (TrialFault fault) {
            overrun = fault.modelFailureOrRethrow();
            output = requireNonNullElse(fault.output(), new MachineSession.Output(-1, "", ""));
        }
        if (endpoint != null) {
            endpoint.close();
        }
        trial.attach(
                number == 1 ? "agent.log" : "agent-" + number + ".log",
                Texts.abridge(output.stdout() + output.stderr(), LONGEST_LOG) + "\n[exit code " + output.exitCode()
                        + "]");
        place.noteDisclosed(output.stdout());
        GatewayOutcome outcome = gateway.finish();
        // A call that was open when a cap ended the agent was not given up.
        Failure failure = overrun != null && outcome.failure() == null
                ? overrun
                : outcome.ownFailure(output.exitCode() > 0).orElse(null);
        requireStarted(outcome, output, failure);
        if (endpoint != null && !endpoint.wasListed() && !isUsersOwn()) {
            throw new TrialFault(FailureCause.SETUP_FAILED, "the agent never asked for the task's tools");
        }
        removeState();
        String answer = profile.answersInOutput() ? output.stdout().strip() : outcome.lastWords();
        return new Result(
                new Submission(Texts.abridge(answer, LONGEST_ANSWER), 0, null, Map.of(), failure), outcome.replies());
    }

    private boolean isUsersOwn() {
        return program.files() instanceof OwnAgentFiles;
    }

    /** A user's agent may do without the model, so it has started if it ends well. */
    private void requireStarted(GatewayOutcome outcome, MachineSession.Output output, @Nullable Failure failure) {
        boolean endedWell = output.exitCode() == 0 && isUsersOwn();
        if (!outcome.called() && !endedWell) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "the agent never called the model, and "
                            + (failure == null ? "ended with exit code " + output.exitCode() : failure.reason()) + ": "
                            + Texts.abridge((output.stdout() + output.stderr()).strip(), 600));
        }
    }

    private void writeState(Map<String, String> values) throws InterruptedException {
        StringBuilder script =
                new StringBuilder("set -e; mkdir -p " + place.stateFolder() + "; cd " + place.stateFolder() + "\n");
        profile.stateFiles()
                .forEach((path, text) -> script.append("mkdir -p \"$(dirname " + path + ")\"; printf %s "
                        + Texts.shellWord(Placeholders.fill(text, values)) + " >" + path + "\n"));
        MachineSession.Output output = guest.runScript(script.toString(), context, new byte[0], STEP_LIMIT);
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "the agent's settings cannot be written: "
                            + Texts.abridge(output.stderr().strip(), 300));
        }
    }

    /** Its logs hold whatever it read, which a check would take for a leak. If its work broke the guest, checks find that. */
    private void removeState() throws InterruptedException {
        try {
            guest.run(List.of("rm", "-rf", place.stateFolder()), context.in("/"), new byte[0], STEP_LIMIT);
        } catch (TrialFault fault) {
            fault.modelFailureOrRethrow();
        }
    }
}
