package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.solver.ToolArguments;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.LastingShell;
import dev.shakedown.runtime.incus.AllowedInstanceSettings;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.IncusLimits;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.InstanceState;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.StoppedCommands;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Carries out a model's tool calls. Every call stays within the trial's project, whatever its arguments. */
final class IncusTools {
    private static final int MOST_SNAPSHOTS = 10;
    static final CommandContext ROOTS_HOME = CommandContext.DEFAULT.in("/root");
    private static final String READ = "cat -- \"$FILE\"";
    private static final String WRITE = "mkdir -p -- \"$(dirname -- \"$FILE\")\" && cat >\"$FILE\"";

    private final IncusOptions options;
    private final ProjectLease lease;
    private final ImageFingerprints images;
    private final String first;
    private final boolean lastingShell;

    /** By instance. One that is stopped or restored gets a new shell, with nothing of the old one's state. */
    private final Map<String, LastingShell> shells = new ConcurrentHashMap<>();

    IncusTools(IncusOptions options, ProjectLease lease, ImageFingerprints images, String first, boolean lastingShell) {
        this.options = options;
        this.lease = lease;
        this.images = images;
        this.first = first;
        this.lastingShell = lastingShell;
    }

    private interface Change {
        void apply(IncusInstance instance, InstanceState state, ToolArguments arguments) throws InterruptedException;
    }

    ToolDispatcher dispatcher() {
        ToolDispatcher dispatcher = new ToolDispatcher();
        OfferedIncusTools.tools(options, first, lastingShell)
                .forEach(tool -> dispatcher.add(tool, action(tool.name())));
        return dispatcher;
    }

    private ToolDispatcher.Action action(String tool) {
        return switch (tool) {
            case "list_instances" -> arguments -> list();
            case "shell" -> this::shell;
            case "read_file" -> arguments -> onFile(arguments, READ, new byte[0]);
            case "write_file" -> this::write;
            case "create_instance" -> this::create;
            case "start_instance" -> changing(this::start);
            case "stop_instance" -> changing(IncusTools::stop);
            case "snapshot_instance" -> changing(IncusTools::takeSnapshot);
            case "restore_snapshot" -> changing(this::restore);
            case "configure_instance" -> changing(IncusTools::configure);
            case "delete_snapshot" ->
                changing((instance, state, arguments) -> instance.deleteSnapshot(snapshot(state, arguments)));
            case "delete_instance" -> this::delete;
            default -> throw new IllegalArgumentException(tool);
        };
    }

    private String list() throws InterruptedException {
        List<InstanceState> all = InstanceState.all(lease.project().api());
        return all.isEmpty()
                ? "There are no instances."
                : all.stream().map(state -> Json.write(state.shown())).collect(Collectors.joining("\n"));
    }

    private String shell(ToolArguments arguments) throws InterruptedException {
        String command = arguments.variable("command", InstanceGuest.LONGEST_SCRIPT);
        InstanceGuest guest = running(arguments);
        CommandShell shell = lastingShell
                ? shells.computeIfAbsent(guest.instance().name(), name -> guest.openShell(ROOTS_HOME))
                : (script, limit) -> guest.runScript("exec 2>&1; " + script, ROOTS_HOME, new byte[0], limit);
        MachineSession.Output output = asToolCall(() -> shell.run(command, options.commandTimeout()));
        return ToolDispatcher.commandResult(output.exitCode(), output.stdout());
    }

    private String write(ToolArguments arguments) throws InterruptedException {
        byte[] content = arguments.text("content").getBytes(UTF_8);
        onFile(arguments, WRITE, content);
        return "Wrote " + Texts.count(content.length, "byte") + ".";
    }

    private String onFile(ToolArguments arguments, String script, byte[] input) throws InterruptedException {
        CommandContext context =
                ROOTS_HOME.with(Map.of("FILE", arguments.variable("path", InstanceGuest.LONGEST_SCRIPT)));
        InstanceGuest guest = running(arguments);
        MachineSession.Output output =
                asToolCall(() -> guest.runScript("exec 2>&1; " + script, context, input, options.commandTimeout()));
        if (output.exitCode() != 0) {
            throw new ToolError(output.stdout().strip());
        }
        return output.stdout();
    }

    private InstanceGuest running(ToolArguments arguments) throws InterruptedException {
        InstanceState state = existing(
                arguments.optional("instance").filter(name -> !name.isEmpty()).orElse(first));
        require(state.running(), state.name() + " is stopped");
        return new InstanceGuest(lease, state.name());
    }

    /** The model can go on after a limit, and after it has left an instance unable to start a shell. */
    private static MachineSession.Output asToolCall(ProjectLease.Work<MachineSession.Output> command)
            throws InterruptedException {
        try {
            return command.run();
        } catch (TrialFault fault) {
            Failure failure = fault.failure();
            if (failure.blame() != Blame.MODEL && failure.cause() != FailureCause.SETUP_FAILED) {
                throw fault;
            }
            throw new ToolError(
                    fault.output() == null ? failure.reason() : "stopped: " + StoppedCommands.describe(fault));
        }
    }

    private String create(ToolArguments arguments) throws InterruptedException {
        String name = arguments.matching("instance", IncusInstance.NAME, IncusInstance.NAME_RULE);
        if (InstanceState.all(lease.project().api()).stream()
                .anyMatch(state -> state.name().equals(name))) {
            throw new ToolError(name + " exists already");
        }
        InstanceSpecification like = options.instances().getFirst();
        InstanceSpecification specification = new InstanceSpecification(
                name, like.image(), like.vm(), like.vm() ? IncusLimits.VM : IncusLimits.CONTAINER, Map.of(), false);
        lease.project()
                .add(
                        specification,
                        images.fingerprint(lease.server(), specification),
                        lease.server().storage().pool(),
                        false);
        return "Created " + name + ". It is stopped.";
    }

    private String delete(ToolArguments arguments) throws InterruptedException {
        InstanceState state = existing(arguments.text("instance"));
        require(!state.running(), state.name() + " is running; stop it first");
        lease.project().instance(state.name()).delete();
        return "Deleted " + state.name() + ".";
    }

    /** The model is shown the instance as the change left it. */
    private ToolDispatcher.Action changing(Change change) {
        return arguments -> {
            InstanceState state = existing(arguments.text("instance"));
            change.apply(lease.project().instance(state.name()), state, arguments);
            return Json.write(existing(state.name()).shown());
        };
    }

    private void start(IncusInstance instance, InstanceState state, ToolArguments arguments)
            throws InterruptedException {
        require(!state.running(), state.name() + " is running already");
        shells.remove(state.name());
        instance.start();
        require(
                new InstanceGuest(lease, state.name()).awaitBoot(),
                state.name() + " has started, but has not finished booting");
    }

    private static void stop(IncusInstance instance, InstanceState state, ToolArguments arguments)
            throws InterruptedException {
        require(state.running(), state.name() + " is stopped already");
        instance.stop();
    }

    private static void takeSnapshot(IncusInstance instance, InstanceState state, ToolArguments arguments)
            throws InterruptedException {
        String name = arguments.matching("snapshot", IncusInstance.SNAPSHOT_NAME, IncusInstance.SNAPSHOT_RULE);
        require(!state.snapshots().contains(name), state.name() + " has a snapshot '" + name + "' already");
        require(
                state.snapshots().size() < MOST_SNAPSHOTS,
                "an instance can have at most " + MOST_SNAPSHOTS + " snapshots");
        instance.snapshot(name);
    }

    private void restore(IncusInstance instance, InstanceState state, ToolArguments arguments)
            throws InterruptedException {
        instance.restore(snapshot(state, arguments));
        shells.remove(state.name());
        require(
                !state.running() || new InstanceGuest(lease, state.name()).awaitBoot(),
                state.name() + " is restored, but has not finished booting");
    }

    private static void configure(IncusInstance instance, InstanceState state, ToolArguments arguments)
            throws InterruptedException {
        Map<String, String> config = arguments.settings("config");
        config.forEach(
                (key, value) -> AllowedInstanceSettings.objection(key, value).ifPresent(objection -> {
                    throw new ToolError(objection);
                }));
        Optional<String> disk = arguments.optional("disk").filter(size -> !size.isEmpty());
        require(!config.isEmpty() || disk.isPresent(), "give 'config', 'disk' or both");
        require(
                disk.isEmpty() || disk.flatMap(IncusLimits::bytes).isPresent(),
                "'disk' must be " + IncusLimits.SIZE_RULE);
        instance.configure(config, disk);
    }

    /** Only a name that the daemon itself lists goes into a request. */
    private InstanceState existing(String name) throws InterruptedException {
        List<InstanceState> all = InstanceState.all(lease.project().api());
        return all.stream()
                .filter(state -> state.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ToolError(
                        "there is no instance '" + Texts.abridge(name, 80) + "'; list_instances shows them"));
    }

    private static String snapshot(InstanceState state, ToolArguments arguments) {
        String name = arguments.text("snapshot");
        require(state.snapshots().contains(name), state.name() + " has no snapshot '" + Texts.abridge(name, 80) + "'");
        return name;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ToolError(otherwise);
        }
    }
}
