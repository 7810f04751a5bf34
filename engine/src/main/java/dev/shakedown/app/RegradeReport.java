package dev.shakedown.app;

import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;

/** Says what a regrade changed. */
public final class RegradeReport {
    private static final int MOST_NOTES = 50;

    private RegradeReport() {}

    public static List<String> lines(SweepRegrade.Summary summary) {
        List<String> lines = new ArrayList<>();
        lines.add("Checked " + Texts.count(summary.graded(), "trial") + " again: "
                + Texts.count(summary.changed(), "new grade") + ", " + DisplayValues.number(summary.flipped())
                + " with another status. Earlier grades are kept.");
        summary.notes().stream().limit(MOST_NOTES).map(DisplayValues::line).forEach(lines::add);
        if (summary.notes().size() > MOST_NOTES) {
            lines.add("and " + (summary.notes().size() - MOST_NOTES) + " more such notes");
        }
        if (summary.setAside() > 0) {
            lines.add("Left out of every rate and comparison, as not_regraded: "
                    + Texts.count(summary.setAside(), "trial")
                    + ". Another regrade tries again, and 'resume --retry-errors' runs such trials again.");
        }
        return lines;
    }
}
