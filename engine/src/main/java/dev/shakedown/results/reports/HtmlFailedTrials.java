package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.io.StringWriter;

/** The HTML report's failed trials, each as {@code show} prints it, and folded until it is clicked. */
final class HtmlFailedTrials {
    private static final int LONGEST_OUTCOME = 160;

    private HtmlFailedTrials() {}

    static void draw(SweepStore store, ReportParts parts, SweepSummary summary, MarkupWriter html)
            throws InterruptedException {
        StoredSweep sweep = summary.sweep();
        long failed = summary.standings().stream()
                .mapToLong(standing -> standing.count(TrialStatus.FAILED))
                .sum();
        HtmlParts page = new HtmlParts(html);
        page.open(
                "Failed trials",
                failed == 0
                        ? "No trial failed."
                        : Texts.count(failed, "trial") + ", with checks, conversation and logs.");
        store.trials().forEach(sweep, trial -> {
            if (trial.outcome().status() == TrialStatus.FAILED) {
                StringWriter text = new StringWriter();
                TrialReport.print(
                        parts,
                        sweep,
                        trial,
                        store.trials().earlierGrades(sweep, trial.key()),
                        store.trials().transcript(sweep, trial.key()),
                        new PrintWriter(text));
                html.line(
                        "<details><summary><b>%s</b> <small>%s</small></summary><pre>%s</pre></details>",
                        trial.suite() + "/" + TrialName.of(sweep, trial),
                        Texts.abridge(DisplayValues.outcome(trial.outcome()), LONGEST_OUTCOME),
                        text);
            }
        });
        page.close();
    }
}
