package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.SweepStore;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Write every sweep to a file. Sweeps may run meanwhile.")
final class BackupCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "Where to write it, as SQL in gzip.")
    private Path path = Path.of("");

    int run(Terminal terminal, SweepStore store) throws InterruptedException {
        Path file = terminal.resolve(path);
        store.backups(terminal.host()).write(file);
        terminal.out().println("Backed up every sweep to " + file + ".");
        return ExitCode.OK;
    }
}
