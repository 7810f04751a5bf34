package dev.shakedown.results.statistics;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a model to a least pass rate. */
public record PassRateGate(double least, ErrorLimit errors) {
    /** A mean of shares can fall short of its true value by rounding alone. */
    private static final double ROUNDING = 1e-12;

    public enum Verdict {
        MET,
        NO_VERDICT,
        MISSED
    }

    /** @param reason why there is no verdict */
    public record Ruling(Verdict verdict, @Nullable String reason) {}

    public Ruling rule(ModelStanding standing) {
        Optional<String> objection = errors.objection(standing.tasks().total(), standing.notRun());
        Double rate = standing.passRate().rate();
        if (rate == null || objection.isPresent()) {
            return new Ruling(Verdict.NO_VERDICT, objection.orElse(null));
        }
        return new Ruling(rate + ROUNDING >= least ? Verdict.MET : Verdict.MISSED, null);
    }
}
