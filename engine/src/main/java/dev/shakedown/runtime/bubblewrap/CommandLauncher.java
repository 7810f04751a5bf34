package dev.shakedown.runtime.bubblewrap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Turns a command into the command line that confines it. */
sealed interface CommandLauncher permits BubblewrapLauncher, UnconfinedLauncher {
    /** Says that the sandbox has started, and waits for a line from the engine before any of the command runs. */
    String HANDSHAKE = "printf . && read -r go && exec \"$@\"";

    /**
     * @param work the working folder
     * @param temporary the folder for HOME and TMPDIR
     * @param user the user id that the command runs as, where the engine can choose
     */
    record Place(Path work, Path temporary, OptionalInt user) {}

    /** @param place null for a probe, which needs no files */
    ProcessBuilder prepare(SandboxCommand command, @Nullable Place place) throws IOException;

    /** Confines a sandbox that lasts in the same way. */
    GuestLauncher forGuests();

    /** The size in bytes of a folder that has parts which the engine's user may not enter. */
    long measureLocked(Path folder) throws InterruptedException;
}
