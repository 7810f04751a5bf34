package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A shell whose folder, variables, functions and background processes last from one command to the next. It is bash,
 * or sh where there is no bash. Commands take turns.
 *
 * <p>The shell reports its state after each command. When it exits or is killed, a new one is brought to that state,
 * and only the table of jobs is lost. An outer process holds the streams meanwhile, so that background processes can
 * go on writing to them.
 */
public final class LastingShell implements CommandShell {
    private static final String SETTLE = JarResources.text(LastingShell.class, "shell-settle.sh") + "\n";
    private static final String OUTER = JarResources.text(LastingShell.class, "shell-outer.sh");
    private static final String FUNCTIONS = SETTLE + JarResources.text(LastingShell.class, "shell-functions.sh");

    private final Guest guest;
    private final CommandContext context;
    private final String mark = UUID.randomUUID().toString();
    private final ReentrantLock turn = new ReentrantLock();
    private @Nullable Connection connection;
    private ShellStreams.@Nullable Report last;
    private String state = "";

    private record Connection(GuestProcess process, ShellStreams streams) {
        void send(String latin1) {
            process.write((latin1 + "\n").getBytes(ISO_8859_1));
        }

        /** Whether the event came, or the outer process ended, in time. */
        boolean await(CompletableFuture<Void> event, Duration limit) throws InterruptedException {
            return CommandOverrun.await(CompletableFuture.anyOf(event, process.exit()), limit);
        }
    }

    LastingShell(Guest guest, CommandContext context) {
        this.guest = guest;
        this.context = context;
    }

    /**
     * Runs a command with no input. All that it prints is in {@code stdout}, in order. {@code set -e}, {@code -u} and
     * {@code -x} end with it.
     *
     * @throws TrialFault blaming the model. With {@link TrialFault#output}, the command passed the limit on time or
     *     output and was killed, and the shell goes on as it was before. Without, no shell can be started any more.
     */
    @Override
    public MachineSession.Output run(String command, Duration limit) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            String bytes = new String(command.replace("\0", "").getBytes(UTF_8), ISO_8859_1);
            return guest.supervise(() -> run(ready(), bytes, limit));
        } catch (InterruptedException e) {
            // The command may still run, and its end must not be taken for the next one's.
            disconnect();
            throw e;
        } finally {
            turn.unlock();
        }
    }

    private MachineSession.Output run(Connection shell, String command, Duration limit) throws InterruptedException {
        ShellStreams streams = shell.streams();
        CompletableFuture<Void> settled = streams.beginCall();
        shell.send(line(command));
        boolean inTime = shell.await(settled, limit);
        if (inTime && !streams.flooded()) {
            ShellStreams.Report report = remember(streams);
            int exitCode = report == null ? shell.process().exit().join() : report.exitCode();
            return new MachineSession.Output(exitCode, streams.output(), "");
        }
        Failure overrun = inTime ? CommandOverrun.ofOutput() : CommandOverrun.ofTime(limit);
        if (last != null) {
            CommandOverrun.kill(guest, last.process(), last.boundary());
        }
        if (!shell.await(streams.ending(), CommandOverrun.BRIEF)) {
            disconnect();
        }
        throw new TrialFault(overrun, new MachineSession.Output(-1, streams.output(), ""));
    }

    private Connection ready() throws InterruptedException {
        Connection shell = connection;
        if (shell != null && !shell.process().exit().isDone()) {
            if (!shell.streams().ended()) {
                return shell;
            }
            if (shell.await(shell.streams().ending(), CommandOverrun.BRIEF) && begin(shell)) {
                return shell;
            }
        }
        disconnect();
        ShellStreams streams = new ShellStreams(mark);
        // The folder may have been removed since, and the state holds the one that matters.
        CommandContext place = state.isEmpty() ? context : context.in("/");
        shell = new Connection(
                guest.spawn(List.of("/bin/sh", "-c", OUTER), place, streams::acceptOutput, streams::acceptReports),
                streams);
        connection = shell;
        // As input, since "pkill -f" would find its words among the arguments.
        shell.send(mark + "\n" + line(SETTLE));
        if (begin(shell)) {
            return shell;
        }
        disconnect();
        throw last == null
                ? new TrialFault(
                        FailureCause.SETUP_FAILED,
                        ("the shell did not start. " + Texts.abridge(streams.output(), 300)).strip())
                : new TrialFault(FailureCause.RESOURCE_LIMIT, "after the last command, no shell can be started");
    }

    /** Has the outer process start a shell, and brings that to the last state. */
    private boolean begin(Connection shell) throws InterruptedException {
        ShellStreams streams = shell.streams();
        streams.beginShell();
        CompletableFuture<Void> settled = streams.beginCall();
        shell.send(mark + "\n" + line(FUNCTIONS.replace("MARK", halved(mark)) + "\n" + state));
        return shell.await(settled, CommandOverrun.BRIEF) && !streams.ended() && remember(streams) != null;
    }

    private ShellStreams.@Nullable Report remember(ShellStreams streams) {
        String reported = streams.state();
        state = reported.isEmpty() ? state : reported;
        ShellStreams.Report report = streams.report();
        last = report == null || report.process().isEmpty() ? last : report;
        return report;
    }

    private void disconnect() {
        if (connection != null) {
            connection.process().close();
            connection = null;
        }
    }

    /** A command as one shell word on one line, which is how the shell reads it. */
    private static String line(String command) {
        return "'" + command.replace("'", "'\\''").replace("\n", "'\"$__newline\"'") + "'";
    }

    /** The mark as a shell word that does not hold it, since commands such as {@code set} print the functions. */
    private static String halved(String mark) {
        return mark.substring(0, 8) + "\"\"" + mark.substring(8);
    }
}
