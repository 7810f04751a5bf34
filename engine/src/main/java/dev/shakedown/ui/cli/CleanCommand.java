package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.OrphanReaper;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.util.Texts;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(
        name = "clean",
        description = "Remove what killed sweeps and --keep left behind. Running sweeps are not touched.")
final class CleanCommand implements CommandAction {
    @Override
    public int run(Wiring wiring) throws InterruptedException {
        OrphanReaper.Report report = wiring.store().removeLeftovers(wiring.reapers());
        if (report.removed() == 0 && report.kept().isEmpty()) {
            wiring.out().println("Nothing was left behind.");
        }
        tell(report, line -> wiring.out().println(DisplayValues.line(line)));
        return report.kept().isEmpty() ? ExitCode.OK : ExitCode.INCOMPLETE;
    }

    static void tell(OrphanReaper.Report report, Consumer<String> lines) {
        if (report.removed() > 0) {
            lines.accept("Removed " + Texts.count(report.removed(), "resource") + " that a killed sweep left behind.");
        }
        report.kept().forEach(kept -> lines.accept("Could not remove " + kept));
    }
}
