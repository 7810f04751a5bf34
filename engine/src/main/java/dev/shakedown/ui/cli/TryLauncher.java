package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs {@code try --start} again in a process that stays behind and holds the try, and passes on its first words. */
final class TryLauncher {
    /** Tells that process apart, and names its try. */
    static final String HELD_ID = "SHAKEDOWN_HELD_TRY";

    private TryLauncher() {}

    static int start(Terminal terminal, List<String> arguments) throws InterruptedException {
        Process holder = launch(terminal, arguments);
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Thread.ofPlatform().daemon().name("try-holder").start(() -> {
            try {
                holder.inputReader(UTF_8).lines().forEach(line -> lines.add(line + "\n"));
            } finally {
                lines.add("");
            }
        });
        try {
            for (String line = lines.take(); !line.isEmpty(); line = lines.take()) {
                if (line.startsWith("{\"")) {
                    return Json.MAPPER.readValue(line, TryReply.class).print(terminal);
                }
                terminal.say(line.stripTrailing());
            }
            return holder.waitFor();
        } catch (InterruptedException e) {
            holder.toHandle().destroy();
            throw e;
        }
    }

    private static Process launch(Terminal terminal, List<String> arguments) {
        Invocation invocation = terminal.invocation();
        List<String> command = new ArrayList<>();
        // In a session of its own, neither Ctrl-C nor the closing of this terminal reaches it.
        terminal.host().program("setsid").ifPresent(setsid -> command.add(setsid.toString()));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.matches("(-X|-D|--).*"))
                .forEach(command::add);
        command.addAll(List.of(
                "-Dshakedown.terminal=false",
                "-Dshakedown.interactive=false",
                "-Dshakedown.root=" + invocation.installation().folder(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(invocation.workingFolder().toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(invocation.environment());
        builder.environment().put(HELD_ID, TrySocket.newId());
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UserError("cannot start the process that holds the try: " + e.getMessage(), e);
        }
    }
}
