package dev.shakedown.ui.cli;

import dev.shakedown.app.LeftoverCleaner;
import dev.shakedown.engine.store.OrphanReaper;
import dev.shakedown.results.reports.DisplayValues;
import picocli.CommandLine.Command;

@Command(
        name = "clean",
        description = "Remove what killed sweeps left, and what was kept on purpose. Running sweeps are not touched.")
final class CleanCommand {
    int run(Terminal terminal, LeftoverCleaner cleaner) throws InterruptedException {
        OrphanReaper.Report report = cleaner.removeAll();
        if (report.removed() == 0 && report.kept().isEmpty()) {
            terminal.out().println("Nothing was left behind.");
        }
        LeftoverCleaner.describe(report).forEach(line -> terminal.out().println(DisplayValues.line(line)));
        return report.kept().isEmpty() ? ExitCode.OK : ExitCode.INCOMPLETE;
    }
}
