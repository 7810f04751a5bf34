package dev.shakedown.results.statistics;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.util.Texts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a model to a least pass rate. A sweep that runs until decided needs only the trials that make it certain. */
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
        SweepDecision decision = standing.decision();
        Optional<String> objection =
                errors.objection(standing.tasks().total(), decision == null ? standing.notRun() : 0);
        Double rate = standing.passRate().rate();
        if (rate == null || objection.isPresent()) {
            return new Ruling(Verdict.NO_VERDICT, objection.orElse(null));
        }
        if (decision != null) {
            return switch (decision.gate(standing.position(), least)) {
                case MET -> new Ruling(Verdict.MET, null);
                case MISSED -> new Ruling(Verdict.MISSED, null);
                case OPEN ->
                    new Ruling(
                            Verdict.NO_VERDICT,
                            "too few results to be certain, with " + Texts.count(standing.notRun(), "trial")
                                    + " not run");
            };
        }
        return new Ruling(rate + ROUNDING >= least ? Verdict.MET : Verdict.MISSED, null);
    }
}
