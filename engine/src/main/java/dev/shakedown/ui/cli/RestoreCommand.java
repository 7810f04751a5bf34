package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.postgres.DatabaseBackups;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Replace every sweep with those of a backup. A damaged file changes nothing.")
final class RestoreCommand implements CommandAction {
    @Parameters(index = "0", paramLabel = "FILE", description = "What 'shakedown backup' or pg_dump wrote.")
    private Path path = Path.of("");

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        Path file = wiring.host().workingFolder().resolve(path);
        DatabaseBackups.verify(file);
        wiring.store()
                .restore(file, wiring.host())
                .ifPresent(kept -> wiring.out().println("The sweeps that were here are backed up in " + kept + "."));
        wiring.out().println("Restored " + file + ". If 'shakedown serve' or a worker is running, start it again.");
        return ExitCode.OK;
    }
}
