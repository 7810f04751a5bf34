package dev.shakedown.ui.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Write every sweep to a file. Sweeps may run meanwhile.")
final class BackupCommand implements CommandAction {
    @Parameters(index = "0", paramLabel = "FILE", description = "Where to write it, as SQL in gzip.")
    private Path path = Path.of("");

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        Path file = wiring.host().workingFolder().resolve(path);
        wiring.store().backups(wiring.host()).write(file);
        wiring.out().println("Backed up every sweep to " + file + ".");
        return ExitCode.OK;
    }
}
