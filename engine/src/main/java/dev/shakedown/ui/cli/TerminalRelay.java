package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.session.GuestTerminal;
import dev.shakedown.runtime.session.TerminalSession;
import dev.shakedown.spi.MachineSession;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** Joins this process's terminal to a shell in a guest, key by key. */
final class TerminalRelay {
    /** Pieces of output that may wait for a slow screen. More are dropped, since the guest cannot be held back. */
    private static final int MOST_WAITING = 4096;

    private final TerminalSession session;
    private final GuestTerminal.Screen screen;
    private final String usualSettings;

    private TerminalRelay(TerminalSession session, GuestTerminal.Screen screen, String usualSettings) {
        this.session = session;
        this.screen = screen;
        this.usualSettings = usualSettings;
    }

    /** Empty unless both sides can have a terminal. */
    static Optional<TerminalRelay> to(TerminalSession session, Terminal terminal) throws InterruptedException {
        Optional<String> settings = stty("-g");
        if (settings.isEmpty() || !GuestTerminal.isPossible(session)) {
            return Optional.empty();
        }
        String[] size = stty("size").orElse("24 80").split(" ", 2);
        // A guest seldom knows the rarer kinds of terminal, and nearly all of those can do what xterm does.
        String kind = terminal.host().variable("TERM").filter("dumb"::equals).orElse("xterm");
        return Optional.of(
                new TerminalRelay(session, new GuestTerminal.Screen(kind, size[0], size[1]), settings.get()));
    }

    /** Returns when the person has left the shell. */
    void run(Keyboard keyboard) throws InterruptedException {
        BlockingQueue<byte[]> output = new LinkedBlockingQueue<>(MOST_WAITING);
        Thread shown = Thread.ofPlatform().daemon().name("screen").start(() -> show(output));
        stty("raw", "-echo");
        try {
            session.guest().supervise(() -> {
                GuestTerminal shell = new GuestTerminal(session, screen, output::offer);
                keyboard.resetIdleTime();
                while (!shell.ended()) {
                    String keys = keyboard.keys();
                    if (!keys.isEmpty()) {
                        shell.type(keys.getBytes(UTF_8));
                    }
                }
                return new MachineSession.Output(0, "", "");
            });
        } finally {
            shown.interrupt();
            stty(usualSettings);
        }
    }

    private static void show(BlockingQueue<byte[]> output) {
        try {
            while (true) {
                System.err.writeBytes(output.take());
                System.err.flush();
            }
        } catch (InterruptedException left) {
            // What the guest's background writes from now on is not shown.
        }
    }

    /** Empty if standard input is no terminal. It works on an interrupted thread, so the settings are always put back. */
    private static Optional<String> stty(String... arguments) {
        List<String> command =
                Stream.concat(Stream.of("stty"), Stream.of(arguments)).toList();
        try {
            Process stty = new ProcessBuilder(command)
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String printed = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
            return stty.onExit().join().exitValue() == 0 ? Optional.of(printed) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
