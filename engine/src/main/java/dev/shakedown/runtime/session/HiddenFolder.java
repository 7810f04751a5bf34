package dev.shakedown.runtime.session;

import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A trial's hidden files while it is set up. A set-up script that names {@code HIDDEN} gets a copy in the guest, which is
 * taken out again with what the script wrote there.
 */
public final class HiddenFolder {
    private static final Pattern NAMED = Pattern.compile("\\bHIDDEN\\b(?!=)");
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    private FileTree files = FileTree.EMPTY;

    @FunctionalInterface
    public interface SetupRun {
        /** @param variables to add to the script's own */
        void run(Map<String, String> variables) throws InterruptedException;
    }

    public void add(FileTree more) {
        files = files.with(more);
    }

    public CheckerFiles forChecker(List<TaskService> services) {
        return new CheckerFiles(files, !files.isEmpty() || !services.isEmpty());
    }

    static boolean isNamedIn(String script) {
        return NAMED.matcher(script).find();
    }

    /** @param script the text that the set-up runs */
    public void lend(Guest guest, String script, SetupRun setup) throws InterruptedException {
        if (!isNamedIn(script)) {
            setup.run(Map.of());
            return;
        }
        String folder = "/tmp/hidden-" + UUID.randomUUID();
        run(guest, CommandContext.DEFAULT.in("/"), "mkdir", "-p", folder);
        guest.copyIn(folder, files);
        setup.run(Map.of("HIDDEN", folder));
        files = guest.copyOut(folder);
        run(guest, CommandContext.administrator(guest), "rm", "-rf", folder);
    }

    private static void run(Guest guest, CommandContext context, String... arguments) throws InterruptedException {
        MachineSession.Output output = guest.run(List.of(arguments), context, new byte[0], TIME_LIMIT);
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "set-up's copy of the hidden files could not be made or removed: "
                            + Texts.abridge(output.stderr().strip(), 300));
        }
    }
}
