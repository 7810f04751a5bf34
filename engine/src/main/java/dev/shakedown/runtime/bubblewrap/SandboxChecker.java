package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.runtime.Checker;
import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.MachineSession;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Two views of a sandbox that also have the checker's folder. No sandbox can change its programs, so the checker needs
 * only a home of its own, from which they read their settings.
 */
record SandboxChecker(SandboxGuest checks, SandboxGuest services, CommandContext context) implements Checker {
    static SandboxChecker of(SandboxGuest guest, CheckerFiles files) {
        SandboxFolder folder = guest.scratch().folder("checker");
        folder.write(files.tree());
        try {
            for (String name : files.folders()) {
                folder.own(Files.createDirectories(folder.path().resolve(name)), 0755);
            }
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
        SandboxMount mount = SandboxMount.writable(folder.path(), "/run/checker");
        return new SandboxChecker(
                guest.shielded(List.of(mount)),
                guest.services(List.of(mount)),
                CommandContext.DEFAULT.with(files.variables(guest.scratch().locate(mount))));
    }

    @Override
    public MachineSession.Output check(String script, byte[] input, Duration limit) throws InterruptedException {
        return checks.runScript(script, context.with(Map.of("GUEST", "")), input, limit);
    }

    @Override
    public GuestProcess spawnService(List<String> arguments, Consumer<byte[]> output) throws InterruptedException {
        return services.spawn(arguments, context, output, output);
    }
}
