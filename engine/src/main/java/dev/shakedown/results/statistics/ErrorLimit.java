package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.Optional;

/** The share of a model's trials that may be errors or skipped before a gate or a comparison gives no verdict. */
public record ErrorLimit(double share) {
    public static final ErrorLimit DEFAULT = new ErrorLimit(0.05);

    /** Among the trials that ended and were not skipped. */
    public static double rate(TrialCounts counts) {
        return counts.errors() == 0 ? 0 : (double) counts.errors() / (counts.errors() + counts.graded());
    }

    /**
     * Why these results bear no verdict, if so.
     *
     * @param notRun the trials that have no result yet
     */
    public Optional<String> objection(TrialCounts counts, long notRun) {
        if (notRun > 0) {
            return Optional.of(Texts.count(notRun, "trial") + " still to run");
        }
        long ungraded = counts.errors() + counts.skipped();
        if (ungraded > 0 && (double) ungraded / counts.ended() > share) {
            return Optional.of(describeUngraded(counts) + " in "
                    + Texts.count(counts.ended(), "trial") + ", which is more than "
                    + BigDecimal.valueOf(share)
                            .movePointRight(2)
                            .stripTrailingZeros()
                            .toPlainString() + "%");
        }
        return counts.graded() == 0 ? Optional.of("no graded trial") : Optional.empty();
    }

    private static String describeUngraded(TrialCounts counts) {
        String errors = Texts.count(counts.errors(), "error");
        String skips = Texts.count(counts.skipped(), "skip");
        if (counts.skipped() == 0) {
            return errors;
        }
        return counts.errors() == 0 ? skips : errors + " and " + skips;
    }
}
