package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.IncusLimits;
import dev.shakedown.runtime.incus.InstanceCommand;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.InstanceState;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Carries out a model's tool calls. Every call stays within the trial's project, whatever its arguments. */
record IncusTools(IncusOptions scenario, ProjectLease tenancy, ImageFingerprints images, String first) {
    private static final int MOST_SNAPSHOTS = 10;
    private static final int PARTIAL_OUTPUT = 4000;
    private static final String READ = "cat -- \"$FILE\"";
    private static final String WRITE = "mkdir -p -- \"$(dirname -- \"$FILE\")\" && cat >\"$FILE\"";

    List<Tool> tools() {
        return OfferedIncusTools.tools(scenario, first);
    }

    String call(String tool, Map<String, Object> values) throws InterruptedException {
        List<String> offered = tools().stream().map(Tool::name).toList();
        if (!offered.contains(tool)) {
            throw new ToolError("there is no tool '" + tool + "'" + Texts.suggest(tool, offered));
        }
        IncusToolArguments arguments = new IncusToolArguments(values);
        return switch (tool) {
            case "list_instances" -> list();
            case "shell" -> shell(arguments);
            case "read_file" -> onFile(arguments, READ, new byte[0]);
            case "write_file" -> write(arguments);
            case "create_instance" ->
                create(arguments.matching("instance", IncusInstance.NAME, IncusInstance.NAME_RULE));
            default -> manage(tool, existing(arguments.text("instance")), arguments);
        };
    }

    private String list() throws InterruptedException {
        List<InstanceState> all = InstanceState.all(tenancy.project().api());
        return all.isEmpty()
                ? "There are no instances."
                : all.stream().map(state -> Json.write(state.shown())).collect(Collectors.joining("\n"));
    }

    private String shell(IncusToolArguments arguments) throws InterruptedException {
        MachineSession.Output output = run(arguments, arguments.variable("command"), Map.of(), new byte[0]);
        String printed = output.stdout();
        return printed + (printed.isEmpty() || printed.endsWith("\n") ? "" : "\n") + "[exit code " + output.exitCode()
                + "]";
    }

    private String write(IncusToolArguments arguments) throws InterruptedException {
        byte[] content = arguments.text("content").getBytes(UTF_8);
        onFile(arguments, WRITE, content);
        return "Wrote " + Texts.count(content.length, "byte") + ".";
    }

    private String onFile(IncusToolArguments arguments, String script, byte[] input) throws InterruptedException {
        MachineSession.Output output = run(arguments, script, Map.of("FILE", arguments.variable("path")), input);
        if (output.exitCode() != 0) {
            throw new ToolError(output.stdout().strip());
        }
        return output.stdout();
    }

    private MachineSession.Output run(
            IncusToolArguments arguments, String script, Map<String, String> variables, byte[] input)
            throws InterruptedException {
        InstanceState state = existing(
                arguments.optional("instance").filter(name -> !name.isEmpty()).orElse(first));
        if (!state.running()) {
            throw new ToolError(state.name() + " is stopped");
        }
        InstanceCommand.Result result = tenancy.project()
                .instance(state.name())
                .guest()
                .run(script, InstanceGuest.Mode.SESSION, variables, input, scenario.commandTimeout());
        Failure overrun = result.overrun();
        if (overrun != null) {
            String printed = Texts.abridge(result.output().stdout(), PARTIAL_OUTPUT);
            throw new ToolError(overrun.reason() + (printed.isEmpty() ? "" : "; it printed:\n" + printed));
        }
        return result.output();
    }

    private String create(String name) throws InterruptedException {
        if (InstanceState.all(tenancy.project().api()).stream()
                .anyMatch(state -> state.name().equals(name))) {
            throw new ToolError(name + " exists already");
        }
        InstanceSpecification like = scenario.instances().getFirst();
        InstanceSpecification specification = new InstanceSpecification(
                name, like.image(), like.vm(), like.vm() ? IncusLimits.VM : IncusLimits.CONTAINER, Map.of(), false);
        tenancy.project()
                .add(
                        specification,
                        images.fingerprint(tenancy.server(), specification),
                        tenancy.server().storage().pool(),
                        false);
        return "Created " + name + ". It is stopped.";
    }

    private String manage(String tool, InstanceState state, IncusToolArguments arguments) throws InterruptedException {
        IncusInstance instance = tenancy.project().instance(state.name());
        switch (tool) {
            case "start_instance" -> {
                require(!state.running(), state.name() + " is running already");
                instance.start();
                require(instance.awaitBoot(), state.name() + " has started, but has not finished booting");
            }
            case "stop_instance" -> {
                require(state.running(), state.name() + " is stopped already");
                instance.stop();
            }
            case "snapshot_instance" -> {
                String name = arguments.matching("snapshot", IncusInstance.SNAPSHOT_NAME, IncusInstance.SNAPSHOT_RULE);
                require(!state.snapshots().contains(name), state.name() + " has a snapshot '" + name + "' already");
                require(
                        state.snapshots().size() < MOST_SNAPSHOTS,
                        "an instance can have at most " + MOST_SNAPSHOTS + " snapshots");
                instance.snapshot(name);
            }
            case "restore_snapshot" -> {
                instance.restore(snapshot(state, arguments));
                require(
                        !state.running() || instance.awaitBoot(),
                        state.name() + " is restored, but has not finished booting");
            }
            case "configure_instance" -> configure(instance, arguments);
            case "delete_snapshot" -> instance.deleteSnapshot(snapshot(state, arguments));
            case "delete_instance" -> {
                require(!state.running(), state.name() + " is running; stop it first");
                instance.delete();
                return "Deleted " + state.name() + ".";
            }
            default -> throw new IllegalArgumentException(tool);
        }
        return Json.write(existing(state.name()).shown());
    }

    private static void configure(IncusInstance instance, IncusToolArguments arguments) throws InterruptedException {
        Map<String, String> config = arguments.config();
        Optional<String> disk = arguments.optional("disk").filter(size -> !size.isEmpty());
        require(!config.isEmpty() || disk.isPresent(), "give 'config', 'disk' or both");
        require(
                disk.isEmpty() || disk.flatMap(IncusLimits::bytes).isPresent(),
                "'disk' must be " + IncusLimits.SIZE_RULE);
        instance.configure(config, disk);
    }

    /** Only a name that the daemon itself lists goes into a request. */
    private InstanceState existing(String name) throws InterruptedException {
        List<InstanceState> all = InstanceState.all(tenancy.project().api());
        return all.stream()
                .filter(state -> state.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ToolError(
                        "there is no instance '" + Texts.abridge(name, 80) + "'; list_instances shows them"));
    }

    private static String snapshot(InstanceState state, IncusToolArguments arguments) {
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
