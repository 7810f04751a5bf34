package dev.shakedown.runtime;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.HostMount;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A running sandbox, container or instance. Its processes share its files, its loopback and its caps, and last until
 * it is closed. It is thread-safe. Paths are the guest's own, and a relative one starts at {@link #workFolder}.
 *
 * <p>Any method throws a {@link TrialFault} when the guest is gone: one that blames the model if what ran inside ended
 * it, and the environment otherwise.
 */
public interface Guest extends AutoCloseable {
    /** The most bytes that one {@link #read} or {@link #copyOut} returns. More is the model's fault. */
    int LARGEST_COPY = 64 << 20;

    /** Work that waits for a program of the guest. */
    @FunctionalInterface
    interface Command {
        MachineSession.Output run() throws InterruptedException;
    }

    /** The absolute path at which commands start. */
    String workFolder();

    /** Whether a {@link CommandContext} may name a user. A guest without users runs everything as one. */
    boolean hasUsers();

    /**
     * Starts a program and returns at once. All other ways to run something are built on this one.
     *
     * @param stdout gets output as it comes, in order and perhaps on an event loop, so it must not block
     */
    GuestProcess spawn(List<String> arguments, CommandContext context, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException;

    /**
     * Runs a program outside any lasting shell. What it leaves in the background stays, but must send its output
     * elsewhere.
     *
     * @throws TrialFault blaming the model, with the output so far, if it passed the limit on time or output. It is
     *     then killed with its descendants, and the guest goes on.
     */
    default MachineSession.Output run(List<String> arguments, CommandContext context, byte[] input, Duration limit)
            throws InterruptedException {
        return supervise(() -> SingleCommand.run(this, arguments, context, input, limit, new CompletableFuture<>()));
    }

    /**
     * As {@link #run}, with no limit on time.
     *
     * @param stop is asked once the program has had its turn in any queue. When its result completes, the program is
     *     killed with its descendants, and the output so far comes back with the exit code -1.
     */
    default MachineSession.Output runUntil(
            List<String> arguments, CommandContext context, byte[] input, Supplier<CompletableFuture<Void>> stop)
            throws InterruptedException {
        return supervise(() ->
                SingleCommand.run(this, arguments, context, input, ChronoUnit.CENTURIES.getDuration(), stop.get()));
    }

    /** The same guest, with mounts for the programs that this view starts. Only a sandbox gets {@link Trial#mounts} this late. */
    default Guest showing(List<HostMount> mounts) {
        return this;
    }

    /** Runs a script as {@link #run} does: in bash, or in sh where there is no bash. */
    default MachineSession.Output runScript(String script, CommandContext context, byte[] input, Duration limit)
            throws InterruptedException {
        return SingleCommand.runScript(this, script, context, input, limit);
    }

    /**
     * Goes around each command of {@link #run} and of a shell. A runtime whose caps the engine enforces has the
     * command wait its turn here, and throws a {@link TrialFault} if a cap was passed.
     */
    default MachineSession.Output supervise(Command command) throws InterruptedException {
        return command.run();
    }

    /**
     * The same guest, for the task's own scripts. Where the runtime can, the contestant's processes are kept from the
     * memory, variables and open files of what runs here, and of what that leaves running.
     */
    default Guest shielded() {
        return this;
    }

    /** A new shell, which starts with its first command and ends with the guest. */
    default LastingShell openShell(CommandContext context) {
        return new LastingShell(this, context);
    }

    /**
     * Lays files over a folder, and makes the folders that are missing. The files belong to the user that commands run
     * as by default, and are executable if their owner could execute them.
     */
    void copyIn(String folder, FileTree files) throws InterruptedException;

    /** The regular files below a folder, or none if it is missing. No program of the guest has a say in them. */
    FileTree copyOut(String folder) throws InterruptedException;

    /** Empty unless it is a regular file. No program of the guest has a say, and no link leads to the host's files. */
    Optional<byte[]> read(String file) throws InterruptedException;

    /** From now on, connections to this port of the guest's loopback reach whoever serves the host's unix socket. */
    void bridge(int port, Path socket) throws InterruptedException;

    /** As {@link #spawn}, for a {@code socat} that is on the guest's network and out of the contestant's reach. */
    default GuestProcess spawnSocat(List<String> arguments, Consumer<byte[]> stdout, Consumer<byte[]> stderr)
            throws InterruptedException {
        throw new TrialFault(FailureCause.UNSUPPORTED, "the engine cannot reach a server in this environment");
    }

    /**
     * Call it once, after set-up and before the contestant acts. The checker's parts may start only when they are needed.
     *
     * @throws TrialFault blaming the environment if this guest cannot have one
     */
    default Checker openChecker(CheckerFiles files) throws InterruptedException {
        throw new TrialFault(FailureCause.UNSUPPORTED, "this environment cannot keep files from the contestant");
    }

    /** Ends every process and removes the guest. It works on an interrupted thread, and a second time. */
    @Override
    void close();
}
