package dev.shakedown.ui.cli;

import dev.shakedown.app.LazyStore;
import dev.shakedown.engine.store.postgres.DatabaseBackups;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Replace every sweep with those of a backup. A damaged file changes nothing.")
final class RestoreCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "What 'shakedown backup' or pg_dump wrote.")
    private Path path = Path.of("");

    int run(Terminal terminal, LazyStore store) throws InterruptedException {
        Path file = terminal.resolve(path);
        DatabaseBackups.verify(file);
        store.get()
                .restore(file, terminal.host())
                .ifPresent(kept -> terminal.out().println("The sweeps that were here are backed up in " + kept + "."));
        terminal.out().println("Restored " + file + ". If 'shakedown serve' or a worker is running, start it again.");
        return ExitCode.OK;
    }
}
