package dev.shakedown.ui.cli;

import dev.shakedown.app.SweepArchives;
import dev.shakedown.engine.store.ArchiveTransfer;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.reports.DisplayValues;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Load a sweep from a file that 'export --format archive' wrote.")
final class ImportCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The archive.")
    private Path file = Path.of("");

    int run(Terminal terminal, SweepArchives archives) throws InterruptedException {
        terminal.out().println(describe(archives.load(terminal.resolve(file), file.toString())));
        return ExitCode.OK;
    }

    static String describe(ArchiveTransfer.Imported imported) {
        StoredSweep sweep = imported.sweep();
        String name = sweep.id() + (sweep.name() == null ? "" : " (" + DisplayValues.line(sweep.name()) + ")");
        return imported.added()
                ? "Imported sweep " + name + "."
                : "Sweep " + name + " is already here, and stays as it is. To replace it, delete it first.";
    }
}
