package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One program, run to its end or to a limit. */
final class SingleCommand {
    /** Letting go of a program's streams does not end it in every runtime, so it says which process to kill. */
    private static final String ANNOUNCE = "echo \"process $$\" >&2; exec \"$@\"";

    private static final Pattern ANNOUNCED = Pattern.compile("(?m)^process (\\d+)\n");

    /** In the arguments, a script would be found by its own {@code pgrep -f}. */
    private static final String SCRIPT = "shell=$(command -v bash) || shell=sh; "
            + "exec \"$shell\" -c 'eval \"unset COMMAND_TEXT; $COMMAND_TEXT\"' \"${shell##*/}\"";

    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final CompletableFuture<Void> flooded = new CompletableFuture<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();

    private SingleCommand() {}

    static MachineSession.Output runScript(
            Guest guest, String script, CommandContext context, byte[] input, Duration limit)
            throws InterruptedException {
        return guest.run(List.of("/bin/sh", "-c", SCRIPT), context.with(Map.of("COMMAND_TEXT", script)), input, limit);
    }

    static MachineSession.Output run(
            Guest guest,
            List<String> arguments,
            CommandContext context,
            byte[] input,
            Duration limit,
            CompletableFuture<Void> stop)
            throws InterruptedException {
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", ANNOUNCE, "sh"));
        line.addAll(arguments);
        SingleCommand command = new SingleCommand();
        try (GuestProcess process = guest.spawn(line, context, command::keepOutput, command::keepErrors)) {
            process.write(input);
            process.endInput();
            return command.follow(guest, process.exit(), limit, stop);
        }
    }

    private MachineSession.Output follow(
            Guest guest, CompletableFuture<Integer> exit, Duration limit, CompletableFuture<Void> stop)
            throws InterruptedException {
        // The time that a runtime takes to start a program is not the program's.
        CommandOverrun.await(CompletableFuture.anyOf(exit, started), CommandOverrun.BRIEF);
        boolean inTime = CommandOverrun.await(CompletableFuture.anyOf(exit, flooded, stop), limit);
        if (inTime && exit.isDone() && !flooded.isDone()) {
            return output(exit.join());
        }
        Failure overrun = inTime ? CommandOverrun.ofOutput() : CommandOverrun.ofTime(limit);
        Matcher announced = ANNOUNCED.matcher(stderr.toString(UTF_8));
        if (announced.find() && !exit.isDone()) {
            CommandOverrun.kill(guest, announced.group(1), "");
            CommandOverrun.await(exit, CommandOverrun.BRIEF);
        }
        if (stop.isDone()) {
            return output(-1);
        }
        throw new TrialFault(overrun, output(-1));
    }

    private void keepOutput(byte[] data) {
        keep(data, stdout);
    }

    private void keepErrors(byte[] data) {
        keep(data, stderr);
        started.complete(null);
    }

    private void keep(byte[] data, ByteArrayOutputStream kept) {
        int room = CommandOverrun.MOST_OUTPUT - kept.size();
        kept.write(data, 0, Math.min(room, data.length));
        if (data.length > room) {
            flooded.complete(null);
        }
    }

    private MachineSession.Output output(int exitCode) {
        return new MachineSession.Output(
                exitCode,
                stdout.toString(UTF_8),
                ANNOUNCED.matcher(stderr.toString(UTF_8)).replaceFirst(""));
    }
}
