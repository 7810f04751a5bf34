package dev.shakedown.benchmarks.shell;

import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.programs.ProgramSearch;
import dev.shakedown.runtime.session.GuestEnvironment;
import dev.shakedown.runtime.session.GuestOptions;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.InputNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sandbox with the task's files and the programs that it names. */
public final class SandboxEnvironment implements GuestEnvironment {
    private static final Pattern PROGRAM = Pattern.compile("\\w[\\w.+-]*");
    private static final String AFTER_SETUP = JarResources.text(SandboxEnvironment.class, "after-setup.txt");

    private final Sandbox sandbox;
    private final GuestOptions options;
    private final List<String> programs;
    private volatile ProgramSearch.@Nullable Result found;

    private SandboxEnvironment(Sandbox sandbox, GuestOptions options, List<String> programs) {
        this.sandbox = sandbox;
        this.options = options;
        this.programs = programs;
    }

    public static SandboxEnvironment read(InputNode node, Sandbox sandbox) {
        GuestOptions options = GuestOptions.read(node, "programs");
        List<String> programs = new ArrayList<>();
        for (String name : node.get("programs").texts()) {
            if (PROGRAM.matcher(name).matches()) {
                programs.add(name);
            } else {
                node.get("programs").problem("'programs' takes a list of names such as git, not '" + name + "'");
            }
        }
        return new SandboxEnvironment(sandbox, options, programs);
    }

    @Override
    public Optional<String> skipReason() {
        try {
            List<String> obstacles = found().obstacles();
            return obstacles.isEmpty()
                    ? Optional.empty()
                    : Optional.of("the task needs " + String.join(", and ", obstacles));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        sandbox.requireGuests();
        return Map.of();
    }

    @Override
    public Optional<Path> workFolder() {
        return Optional.of(sandbox.scratchParent());
    }

    @Override
    public SandboxGuest start(Trial trial) throws InterruptedException {
        return sandbox.start(trial, trial.hasLastingShell() ? found().files() : ProgramFiles.NONE);
    }

    @Override
    public GuestOptions options() {
        return options;
    }

    @Override
    public String description() {
        return "You are an ordinary user with no network, and start in the task's folder.";
    }

    @Override
    public String toolDescription(Trial trial) {
        return trial.hasLastingShell() ? GuestEnvironment.super.toolDescription(trial) : SeparateCommands.DESCRIPTION;
    }

    @Override
    public CommandShell openShell(Guest guest, Trial trial) {
        return trial.hasLastingShell()
                ? GuestEnvironment.super.openShell(guest, trial)
                : new SeparateCommands((SandboxGuest) guest);
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public String afterSetup() {
        return AFTER_SETUP;
    }

    /** Two threads may both search, and find the same. */
    private ProgramSearch.Result found() throws InterruptedException {
        ProgramSearch.Result result = found;
        if (result == null) {
            result = sandbox.find(programs);
            found = result;
        }
        return result;
    }
}
