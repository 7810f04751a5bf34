package dev.shakedown.benchmarks.shell;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.input.InputNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A folder with the task's files, and a shell in it. Files last between commands; processes do not. */
public final class SandboxEnvironment implements Environment {
    private static final Duration DEFAULT_COMMAND_TIMEOUT = Duration.ofMinutes(1);
    private static final Pattern PROGRAM = Pattern.compile("\\w[\\w.+-]*");

    private final Sandbox sandbox;
    private final String setup;
    private final List<String> programs;
    private final Duration commandTimeout;

    private SandboxEnvironment(Sandbox sandbox, String setup, List<String> programs, Duration commandTimeout) {
        this.sandbox = sandbox;
        this.setup = setup;
        this.programs = programs;
        this.commandTimeout = commandTimeout;
    }

    public static SandboxEnvironment read(InputNode options, Sandbox sandbox) {
        if (options.isMapping()) {
            options.allow("type", "setup", "programs", "command_timeout");
        }
        List<String> programs = new ArrayList<>();
        for (String name : options.get("programs").texts()) {
            if (PROGRAM.matcher(name).matches()) {
                programs.add(name);
            } else {
                options.get("programs").problem("'programs' takes a list of names such as git, not '" + name + "'");
            }
        }
        return new SandboxEnvironment(
                sandbox,
                options.get("setup").text().orElse(""),
                programs,
                options.get("command_timeout").duration().orElse(DEFAULT_COMMAND_TIMEOUT));
    }

    @Override
    public Optional<String> skipReason() {
        List<String> missing =
                programs.stream().filter(name -> !sandbox.offers(name)).toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("the task needs " + String.join(" and ", missing)
                        + ", which the sandbox cannot find on this machine");
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        sandbox.require();
        return Map.of();
    }

    @Override
    public boolean offersMachine() {
        return true;
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(sandbox.scratchParent());
    }

    @Override
    public MachineSession open(Trial trial) throws InterruptedException {
        ScratchFolder scratch = sandbox.open(trial);
        try {
            SandboxFolder work = scratch.folder("work");
            build(trial.task(), setup, new ShellFixture(scratch, work, trial.variables()));
            return new ShellSession(scratch, work, commandTimeout);
        } catch (RuntimeException | InterruptedException e) {
            scratch.close();
            throw e;
        }
    }

    private static void build(Task task, String setup, ShellFixture fixture) throws InterruptedException {
        Task earlier = task.needs();
        if (earlier != null) {
            build(earlier, earlier.environment() instanceof SandboxEnvironment other ? other.setup : "", fixture);
            if (earlier.solution() != null) {
                fixture.play(earlier.solution());
            }
        }
        fixture.write(task.files());
        if (!setup.isBlank()) {
            fixture.setUp(setup);
        }
    }
}
