package dev.shakedown.runtime.session;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.GuestRuntime;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import java.util.Set;

/** An environment that is one guest with a shell. It is opened in the same way whatever the runtime. */
public interface GuestEnvironment extends ScriptedEnvironment, GuestRuntime {
    /** Tells a model where the shell tool runs, as whom and with what network, in whole sentences. */
    String description();

    /** As whom, where and with which variables the contestant works. */
    default CommandContext contestant() {
        return CommandContext.DEFAULT;
    }

    default CommandShell openShell(Guest guest, Trial trial) {
        return guest.openShell(contestant());
    }

    /** All that a model is told of the shell tool. */
    default String toolDescription(Trial trial) {
        return ShellTool.description(description());
    }

    /** Whether the guest's programs are the system's own, which a contestant can neither add to nor remove. */
    default boolean hasFixedPrograms() {
        return false;
    }

    /** Files for checks and services alone: {@code home/} is their home, and Python imports from {@code python/}. */
    default FileTree checkersOwnFiles() {
        return FileTree.EMPTY;
    }

    /** Runs after each set-up script, as part of it. */
    default String afterSetup() {
        return "";
    }

    @Override
    default Set<Inventory.Kind> inventoried() {
        return hasFixedPrograms() ? Set.of(Inventory.Kind.FILE) : Set.of(Inventory.Kind.FILE, Inventory.Kind.SERVICE);
    }

    @Override
    default boolean offersMachine() {
        return true;
    }

    @Override
    default boolean offersHidden() {
        return true;
    }

    @Override
    default GuestSession open(Trial trial) throws InterruptedException {
        Guest guest = start(trial);
        try {
            HiddenFolder hidden = new HiddenFolder();
            build(trial.task(), options().setup(), trial, new GuestFixture(guest, trial.variables()), hidden);
            GuestSession session = new GuestSession(
                    this, guest, trial, hidden.forChecker(options().services()).with(checkersOwnFiles()));
            session.startChecker();
            return session;
        } catch (RuntimeException | InterruptedException e) {
            guest.close();
            throw e;
        }
    }

    private void build(Task task, String setup, Trial trial, GuestFixture fixture, HiddenFolder hidden)
            throws InterruptedException {
        Task earlier = task.needs();
        if (earlier != null) {
            build(
                    earlier,
                    earlier.environment() instanceof ScriptedEnvironment other
                            ? other.options().setup()
                            : "",
                    trial,
                    fixture,
                    hidden);
            if (earlier.solution() != null) {
                fixture.play(earlier.solution(), openShell(fixture.guest(), trial));
            }
        }
        fixture.write(task.files());
        hidden.add(Placeholders.fill(task.hidden(), trial.variables()));
        if (HiddenFolder.isNamedIn(setup)) {
            // What follows may clear /tmp, where the hidden files are until the script has ended.
            fixture.setUp(setup, "the setup script", hidden);
            fixture.setUp(afterSetup(), "the setup script");
        } else if (!setup.isBlank()) {
            fixture.setUp("(" + setup + "\n)\n" + afterSetup(), "the setup script");
        }
    }
}
