package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Write every sweep to a file. Sweeps may run meanwhile.")
final class BackupCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "Where to write it, as SQL in gzip.")
    private Path path = Path.of("");

    int run(Terminal terminal, SweepStore store) throws InterruptedException {
        Path file = terminal.resolve(path);
        // As when 'backup' is typed for 'restore' on a new machine.
        if (file.toFile().length() > 0 && store.sweeps().list().isEmpty()) {
            throw new UserError("this database has no sweeps, so " + file
                    + " is left as it is; to load that file, use 'shakedown restore'");
        }
        store.backups(terminal.host()).write(file);
        terminal.out().println("Backed up every sweep to " + file + ".");
        return ExitCode.OK;
    }
}
