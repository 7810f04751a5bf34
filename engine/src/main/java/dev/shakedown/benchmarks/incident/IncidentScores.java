package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.ModelSections;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.results.reports.ReportSection;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The table of the scores that rank those who pass an incident. */
final class IncidentScores implements ReportPart {
    static final String FAULTS_REPAIRED = "faults repaired";
    static final String REQUESTS_BROKEN = "requests broken";
    static final String NEEDLESS_RESTARTS = "needless restarts";
    static final String CAUSES_NAMED = "causes named";
    static final String NOTHING_FALSE = "nothing false";

    @Override
    public List<ReportSection> sections(SweepStore store, SweepSummary summary) {
        if (!scoredIncidents(summary)) {
            return List.of();
        }
        TextTable table = new TextTable()
                .left("Model")
                .right("Passed", "Faults repaired", "Requests broken", "Needless restarts")
                .right("Causes named", "Nothing false", "Repaired, all graded");
        for (ModelStanding standing : summary.standings()) {
            standing.score(FAULTS_REPAIRED)
                    .ifPresent(repaired -> table.add(
                            ModelSections.name(standing),
                            DisplayValues.number(repaired.passes()) + " of " + DisplayValues.number(repaired.trials()),
                            whenPassed(standing, FAULTS_REPAIRED, DisplayValues::percent),
                            whenPassed(standing, REQUESTS_BROKEN, IncidentScores::count),
                            whenPassed(standing, NEEDLESS_RESTARTS, IncidentScores::count),
                            whenPassed(standing, CAUSES_NAMED, DisplayValues::percent),
                            whenPassed(standing, NOTHING_FALSE, DisplayValues::percent),
                            DisplayValues.percent(repaired.value())));
        }
        return List.of(new ReportSection(
                "Incident scores",
                "Means for a passed trial; the last column is the faults repaired in every graded trial."
                        + " Requests broken and needless restarts are counts, and lower is better.",
                table));
    }

    @Override
    public List<String> shownScores(SweepSummary summary) {
        return scoredIncidents(summary)
                ? List.of(FAULTS_REPAIRED, REQUESTS_BROKEN, NEEDLESS_RESTARTS, CAUSES_NAMED, NOTHING_FALSE)
                : List.of();
    }

    private static boolean scoredIncidents(SweepSummary summary) {
        return summary.scoreNames().contains(FAULTS_REPAIRED);
    }

    private static String whenPassed(ModelStanding standing, String score, Function<Double, String> format) {
        return standing.score(score)
                .map(ResultTotals.Mean::whenPassed)
                .map(format)
                .orElse("-");
    }

    /** Only none shows as zero. */
    private static String count(double mean) {
        return String.format(Locale.ROOT, "%,.2f", mean > 0 ? Math.max(mean, 0.01) : mean);
    }
}
