package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRateGate;
import dev.shakedown.results.statistics.SweepSummary;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --fail-under}, for every command that ends in a leaderboard. */
final class GateOptions {
    static final String ERRORS = "Give no verdict if more of a model's trials are errors or skipped (default: 5%%).";

    @ArgGroup(exclusive = false)
    private @Nullable Limits limits;

    /** A share from 0 to 1, or a percentage with its sign. */
    static final class Rate implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.matches("(\\d{1,3}(\\.\\d{1,17})?|\\.\\d{1,17})%?")) {
                BigDecimal rate = new BigDecimal(text.replace("%", "")).movePointLeft(text.endsWith("%") ? 2 : 0);
                if (rate.compareTo(BigDecimal.ONE) <= 0) {
                    return rate.doubleValue();
                }
            }
            throw new TypeConversionException("'" + text + "' is not a rate from 0 to 1, such as 0.8 or 80%");
        }
    }

    static final class Limits {
        @Option(
                names = "--fail-under",
                required = true,
                paramLabel = "RATE",
                converter = Rate.class,
                description = "Exit with 1 if any model's pass rate is lower, such as 0.8 or 80%%.")
        double least;

        @Option(names = "--max-error-rate", paramLabel = "RATE", converter = Rate.class, description = ERRORS)
        double errors = ErrorLimit.DEFAULT.share();
    }

    /** For a sweep that is to run until this gate, or else its leader, is certain. */
    StoppingRule stoppingRule() {
        return limits == null
                ? new StoppingRule(null, ErrorLimit.DEFAULT.share())
                : new StoppingRule(limits.least, limits.errors);
    }

    /** These options, or if they name no gate, the one that a sweep runs until. */
    GateOptions orThatOf(StoredSweep sweep) {
        StoppingRule rule = sweep.settings().untilDecided();
        if (limits != null || rule == null || rule.failUnder() == null) {
            return this;
        }
        GateOptions stored = new GateOptions();
        stored.limits = new Limits();
        stored.limits.least = rule.failUnder();
        stored.limits.errors = rule.maxErrorRate();
        return stored;
    }

    /** Says how each model did against the gate. With no gate, the exit code is {@code otherwise}. */
    int exitCode(SweepSummary summary, StandardError messages, int otherwise) {
        if (limits == null) {
            return otherwise;
        }
        PassRateGate gate = new PassRateGate(limits.least, new ErrorLimit(limits.errors));
        Set<PassRateGate.Verdict> verdicts = EnumSet.noneOf(PassRateGate.Verdict.class);
        for (ModelStanding standing : summary.standings()) {
            PassRateGate.Ruling ruling = gate.rule(standing);
            verdicts.add(ruling.verdict());
            String model = DisplayValues.model(
                    standing.model().name(), standing.model().scripted());
            Double rate = standing.passRate().rate();
            String passes = model + " passes "
                    + (rate != null && Math.abs(rate - gate.least()) < 0.001
                            ? DisplayValues.finePercent(rate)
                            : DisplayValues.rate(rate));
            String least = DisplayValues.finePercent(gate.least());
            messages.say(
                    switch (ruling.verdict()) {
                        case MET -> "Gate met: " + passes + ", which is at least " + least;
                        case MISSED -> "Gate missed: " + passes + ", which is under " + least;
                        case NO_VERDICT -> "Gate gives no verdict: " + model + " has " + ruling.reason();
                    });
        }
        if (verdicts.contains(PassRateGate.Verdict.MISSED)) {
            return ExitCode.REJECTED;
        }
        return verdicts.contains(PassRateGate.Verdict.NO_VERDICT) ? ExitCode.INCOMPLETE : ExitCode.OK;
    }
}
