package dev.shakedown.benchmarks.harbor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.LastingShell;
import dev.shakedown.runtime.oci.ContainerGuest;
import dev.shakedown.runtime.oci.ContainerRuntime;
import dev.shakedown.runtime.session.GuestArtifacts;
import dev.shakedown.runtime.session.ShellTool;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** A Harbor task's open container, as it goes through the task's steps. Each step has a shell of its own. */
final class HarborSession implements MachineSession, TerminalSession {
    private final HarborTask task;
    private final ContainerGuest guest;
    private final Trial trial;
    private final UnaryOperator<Map<String, String>> expand;
    private final Map<String, ContainerRuntime> testRuntimes;
    private final HarborVerifier verifier;
    private final List<Rewards> earned = new ArrayList<>();
    private int position;
    private boolean network;
    private LastingShell shell;
    private Duration commandLimit;

    /** Why later steps did not run. Empty unless the trial ended early. */
    private String stopped = "";

    /**
     * Begins the first step.
     *
     * @param expand fills in the host's variables that the user allows
     * @param testRuntimes by name, for the steps whose tests have a container of their own
     */
    HarborSession(
            HarborTask task,
            ContainerGuest guest,
            Trial trial,
            UnaryOperator<Map<String, String>> expand,
            Map<String, ContainerRuntime> testRuntimes)
            throws InterruptedException {
        this.testRuntimes = testRuntimes;
        this.task = task;
        this.guest = guest;
        this.trial = trial;
        this.expand = expand;
        network = task.usesNetwork();
        connect(task.container().network());
        new StepPreparation(guest, CommandContext.DEFAULT).prepare(task.container());
        verifier = new HarborVerifier(guest, trial);
        shell = begin(step());
        commandLimit = step().agent().limit();
    }

    HarborTask.Step step() {
        return task.steps().get(position);
    }

    /** Sets what is left of the step's time, after which a command is stopped. */
    void limitCommands(Duration left) {
        commandLimit = left;
    }

    @Override
    public Guest guest() {
        return guest;
    }

    @Override
    public CommandContext contestant() {
        return context(step().agent());
    }

    @Override
    public List<Tool> tools() {
        return dispatcher(shell, step().agent().limit()).tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        LastingShell used = shell;
        if (ReferenceScript.isRunBy(arguments.get("command"), step())) {
            guest.copyIn(ReferenceScript.FOLDER, step().solution());
            used = guest.openShell(context(step().agent())
                    .with(Map.of("DEBIAN_FRONTEND", "noninteractive"))
                    .with(expand.apply(step().solutionVariables())));
        }
        return dispatcher(used, commandLimit).call(tool, arguments);
    }

    @Override
    public String description() {
        HarborTask.Phase agent = step().agent();
        return "It runs in a Linux container" + (agent.user() == null ? "" : ", as the user " + agent.user())
                + (agent.network() ? ", which has a network." : ", which has no way out to a network.");
    }

    private ToolDispatcher dispatcher(LastingShell used, Duration limit) {
        ShellTool tool = new ShellTool(used, limit);
        return new ToolDispatcher().add(tool.definition(ShellTool.description(description())), tool);
    }

    /** Ends the contestant's work on the step, and runs its tests. */
    Rewards gradeStep() throws InterruptedException {
        HarborTask.Step step = step();
        for (HarborTask.CollectCommand collect : step.collectCommands()) {
            collect(collect, step);
        }
        for (String service : step.artifacts().stream()
                .map(HarborTask.Artifact::service)
                .distinct()
                .toList()) {
            new GuestArtifacts(service(service), trial)
                    .keep(step.artifacts().stream()
                            .filter(artifact -> artifact.service().equals(service))
                            .map(HarborTask.Artifact::path)
                            .toList());
        }
        if (step.testContainer() == null) {
            connect(step.verifier().network());
            earned.add(verifier.verify(step, context(step.verifier())));
        } else {
            earned.add(verifyApart(step, step.testContainer()));
        }
        if (hasLaterSteps() && !earned.getLast().reach(step.leastRewards())) {
            stopped = "step '" + step.name() + "' is below its min_reward";
        }
        return earned.getLast();
    }

    private Rewards verifyApart(HarborTask.Step step, HarborTask.Container container) throws InterruptedException {
        ArtifactTransfer artifacts = new ArtifactTransfer(step.artifacts(), this::service);
        if (!hasLaterSteps()) {
            guest.close();
        }
        try (Guest apart = requireNonNull(testRuntimes.get(step.name())).start(trial)) {
            new StepPreparation(apart, CommandContext.DEFAULT).prepare(container);
            HarborVerifier own = new HarborVerifier(apart, trial);
            artifacts.deliver(apart);
            return own.verify(step, context(step.verifier()));
        }
    }

    /** As in Harbor, one that fails stops nothing. */
    private void collect(HarborTask.CollectCommand collect, HarborTask.Step step) throws InterruptedException {
        StepPreparation.attempt(
                        service(collect.service()),
                        collect.command(),
                        CommandContext.DEFAULT.as(collect.user()),
                        collect.limit())
                .ifPresent(failure -> trial.attach(
                        step.attachment(
                                "verifier/collect-" + step.collectCommands().indexOf(collect) + ".txt"),
                        collect.command() + "\n" + failure));
    }

    /** @return false if the trial is over */
    boolean beginNextStep() throws InterruptedException {
        if (!hasLaterSteps() || !stopped.isEmpty()) {
            return false;
        }
        if (step().testContainer() == null) {
            verifier.removeTests();
        }
        try {
            shell = begin(task.steps().get(position + 1));
        } catch (TrialFault fault) {
            // A step may count on the work of those before it, so it is the task's fault only if that was right.
            if (fault.failure().blame() != Blame.TASK || earned.stream().allMatch(Rewards::areFull)) {
                throw fault;
            }
            stopped = fault.failure().reason();
            return false;
        }
        position++;
        commandLimit = step().agent().limit();
        return true;
    }

    private LastingShell begin(HarborTask.Step step) throws InterruptedException {
        connect(task.container().network());
        new StepPreparation(guest, context(step.agent())).prepare(step);
        connect(step.agent().network());
        return guest.openShell(context(step.agent()));
    }

    /** Of the steps that were graded. */
    private Rewards rewards() {
        return task.finalRewardOnly() ? earned.getLast() : Rewards.mean(earned);
    }

    boolean passed() {
        return stopped.isEmpty() && rewards().areFull();
    }

    /** A solver that knows nothing of steps leaves its one step to be graded here. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        if (earned.size() == position) {
            gradeStep();
        }
        if (hasLaterSteps() && stopped.isEmpty()) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED, "the task has several steps, and this contestant can take only one");
        }
        StringJoiner account = new StringJoiner("; ").add(rewards().describe());
        for (int step = 0; step < earned.size() && task.steps().size() > 1; step++) {
            account.add("step '" + task.steps().get(step).name() + "': "
                    + earned.get(step).describe());
        }
        if (!stopped.isEmpty()) {
            account.add("no more steps ran, since " + stopped);
        }
        return Map.of(
                RewardCheck.PASSED, passed(),
                RewardCheck.REWARDS, rewards().values(),
                RewardCheck.ACCOUNT, account.toString());
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return guest.runScript(script, CommandContext.DEFAULT, input.getBytes(UTF_8), timeLimit);
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return guest.read(path);
    }

    @Override
    public void close() {
        guest.close();
    }

    private boolean hasLaterSteps() {
        return position + 1 < task.steps().size();
    }

    private CommandContext context(HarborTask.Phase phase) {
        return CommandContext.DEFAULT.as(phase.user()).with(expand.apply(phase.variables()));
    }

    private Guest service(String name) {
        return guest.service(name)
                .orElseThrow(() -> new TrialFault(
                        FailureCause.BROKEN_FIXTURE, "task.toml names the service '" + name + "', and there is none"));
    }

    private void connect(boolean wanted) throws InterruptedException {
        if (wanted != network) {
            guest.setNetwork(wanted);
            network = wanted;
        }
    }
}
