package dev.shakedown.runtime.session;

import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.MachineSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * An interactive shell in a guest, on a pseudo-terminal that the guest's own {@code script} makes. The terminal outlasts
 * the shell, so that what was left in the background can go on writing to it while the checks run.
 */
public final class GuestTerminal {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(30);
    private static final String PROBE = "SHELL=/bin/sh script -qec 'test -t 0 && stty size' /dev/null";

    /** The end of the shell is told on the outer standard error, which nothing in the terminal holds. */
    private static final String START = """
            SHELL=/bin/sh exec script -qc '
              stty rows "$LINES" cols "$COLUMNS"; unset LINES COLUMNS; trap : INT QUIT TSTP
              SHELL=$(command -v bash) || SHELL=/bin/sh
              HISTFILE=/dev/null "$SHELL" -i 3>&-
              echo >&3; read -r never' /dev/null 3>&2 2>/dev/null""";

    private final GuestProcess process;
    private final CompletableFuture<Void> left = new CompletableFuture<>();

    /** @param kind the terminal's, as in {@code TERM} */
    public record Screen(String kind, String rows, String columns) {}

    /** @param output as in {@link dev.shakedown.runtime.Guest#spawn} */
    public GuestTerminal(TerminalSession session, Screen screen, Consumer<byte[]> output) throws InterruptedException {
        process = session.guest()
                .spawn(
                        List.of("/bin/sh", "-c", START),
                        session.contestant()
                                .with(Map.of(
                                        "TERM", screen.kind(), "LINES", screen.rows(), "COLUMNS", screen.columns())),
                        output,
                        told -> left.complete(null));
    }

    /** Whether the guest has what a terminal takes. */
    public static boolean isPossible(TerminalSession session) throws InterruptedException {
        MachineSession.Output probe = session.guest().runScript(PROBE, session.contestant(), new byte[0], PROBE_LIMIT);
        return probe.exitCode() == 0;
    }

    public void type(byte[] keys) {
        process.write(keys);
    }

    public boolean ended() {
        return left.isDone() || process.exit().isDone();
    }
}
