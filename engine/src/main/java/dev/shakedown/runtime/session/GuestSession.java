package dev.shakedown.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.HiddenLinks;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A trial's open guest. The contestant works in one lasting shell; checks run beside it, and see what it left running. */
public final class GuestSession implements MachineSession, TerminalSession {
    private final GuestEnvironment environment;
    private final Guest guest;
    private final Trial trial;
    private final CommandShell shell;
    private final ToolDispatcher dispatcher;
    private final CheckerFiles checkerFiles;
    private @Nullable Checker checker;
    private @Nullable RunningServices services;

    GuestSession(GuestEnvironment environment, Guest guest, Trial trial, CheckerFiles checkerFiles) {
        this.checkerFiles = checkerFiles;
        this.environment = environment;
        this.guest = guest;
        this.trial = trial;
        this.shell = environment.openShell(guest, trial);
        ShellTool tool = new ShellTool(shell, environment.options().commandTimeout());
        this.dispatcher = new ToolDispatcher().add(tool.definition(environment.toolDescription(trial)), tool);
    }

    /** A guest that cannot have the checker that its task needs says so now, before the contestant is paid for. */
    void startChecker() throws InterruptedException {
        List<TaskService> wanted = environment.options().services();
        if (!wanted.isEmpty()
                || trial.task().checks().stream()
                        .anyMatch(
                                criterion -> criterion.check().checkedInstance().isPresent())) {
            services = RunningServices.start(checker(), wanted, trial.variables());
        }
    }

    @Override
    public Guest guest() {
        return guest;
    }

    @Override
    public String description() {
        return environment.description();
    }

    @Override
    public CommandContext contestant() {
        return environment.contestant();
    }

    /** The contestant's shell, which its tool uses too. */
    public CommandShell shell() {
        return shell;
    }

    @Override
    public List<Tool> tools() {
        return dispatcher.tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        return dispatcher.call(tool, arguments);
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return guest.shielded().runScript(script, CommandContext.DEFAULT, input.getBytes(UTF_8), timeLimit);
    }

    @Override
    public Output runCheck(String script, String input, Duration timeLimit) throws InterruptedException {
        if (!hasChecker()) {
            return run(script, input, timeLimit);
        }
        HiddenLinks.reject(checker(), checkerFiles, script);
        return checker().check(script, input.getBytes(UTF_8), timeLimit);
    }

    @Override
    public boolean hasChecker() {
        return checkerFiles.areUsedIn(trial);
    }

    @Override
    public boolean checksHaveFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) throws InterruptedException {
        return guest.read(path);
    }

    @Override
    public boolean hasFixedPrograms() {
        return environment.hasFixedPrograms();
    }

    /** Where the programs are the machine's own, so is everything outside the working folder. */
    @Override
    public Inventory inventory(Map<String, List<String>> secrets) throws InterruptedException {
        return hasFixedPrograms()
                ? GuestInventory.ofWorkFolder(this, secrets)
                : GuestInventory.ofSystem(this, "", true, secrets);
    }

    /** The contestant is done, and no check has run yet, so this is when artifacts are kept. */
    @Override
    public Map<String, Object> observe() throws InterruptedException {
        new GuestArtifacts(guest, trial).keep(environment.options().artifacts());
        if (services != null) {
            services.requireNoneFailed();
        }
        return Map.of();
    }

    @Override
    public void close() {
        guest.close();
    }

    /** It is opened when it is first asked for. */
    public Checker checker() throws InterruptedException {
        if (checker == null) {
            checker = guest.openChecker(checkerFiles);
        }
        return checker;
    }
}
