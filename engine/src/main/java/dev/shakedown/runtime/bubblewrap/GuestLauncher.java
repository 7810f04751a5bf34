package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.runtime.programs.ProgramFiles;
import java.util.List;
import java.util.Map;

/**
 * The command lines of a sandbox that lasts. Its namespaces are kept by {@link NamespaceHolder}s, and each program
 * joins them with mounts of its own.
 */
sealed interface GuestLauncher permits BubblewrapGuestLauncher, UnconfinedGuestLauncher {
    /**
     * What a program sees besides the system's files.
     *
     * @param shielded whether processes that are not shielded are kept from its memory, variables and files
     */
    record View(CommandLauncher.Place place, ProgramFiles programs, List<SandboxMount> mounts, boolean shielded) {}

    List<String> holdNetwork();

    /** When this holder ends, so does every program that joined it. */
    List<String> holdProcesses(long network, CommandLauncher.Place place);

    /** Runs the arguments as the child of one more process, which gives their exit code. */
    List<String> join(long network, long processes, View view, List<String> arguments);

    /** Runs one of the system's programs where it can read the place whatever the modes, and nothing else of the host's. */
    List<String> inspect(CommandLauncher.Place place, List<String> arguments);

    /** The variables that every program starts with. */
    Map<String, String> variables(View view);

    /** Starts a command line in a session of its own, out of reach of the terminal. */
    ProcessBuilder detached(List<String> line);
}
