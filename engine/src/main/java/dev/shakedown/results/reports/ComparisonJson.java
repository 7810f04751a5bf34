package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.reports.JsonFields.Rate;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.PairedResults;
import dev.shakedown.results.statistics.RateDifference;
import dev.shakedown.results.statistics.SideResult;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for programs. Its fields are a contract: they are only ever added to. */
public record ComparisonJson(double maxErrorRate, List<String> warnings, List<Pair> pairs) {
    record Pair(
            Side baseline,
            Side candidate,
            int tasks,
            @JsonUnwrapped Difference difference,
            Comparison.Verdict verdict,
            @Nullable String reason,
            int tasksBetter,
            int tasksWorse,
            List<Flip> flipped) {}

    record Side(
            String sweep,
            String model,
            boolean scripted,
            @JsonUnwrapped Rate rate,
            double errorRate,
            long skipped,
            long notRun) {}

    record Difference(
            @Nullable Double difference,
            ConfidenceInterval ci95,
            @Nullable Double pValue,
            @Nullable Double pAdjusted,
            @Nullable Double pOtherTasks) {}

    record Flip(String suite, String task, Passes baseline, Passes candidate) {}

    record Passes(long passed, long graded) {}

    public static ComparisonJson of(Comparison comparison) {
        return new ComparisonJson(
                comparison.errors().share(),
                comparison.warnings(),
                comparison.pairs().stream().map(ComparisonJson::pair).toList());
    }

    private static Pair pair(Comparison.Pair pair) {
        PairedResults paired = pair.results();
        return new Pair(
                side(paired.baseline()),
                side(paired.candidate()),
                paired.tasks(),
                difference(paired.difference(), pair.adjustedP()),
                pair.verdict(),
                pair.reason(),
                paired.gains().count(),
                paired.losses().count(),
                Stream.of(paired.losses(), paired.gains())
                        .flatMap(flips -> flips.largest().stream())
                        .map(flip ->
                                new Flip(flip.suite(), flip.task(), passes(flip.baseline()), passes(flip.candidate())))
                        .toList());
    }

    private static Difference difference(@Nullable RateDifference found, @Nullable Double adjustedP) {
        if (found == null) {
            return new Difference(null, new ConfidenceInterval(-1, 1), null, adjustedP, null);
        }
        return adjustedP == null
                ? new Difference(found.mean(), found.interval(), null, null, null)
                : new Difference(found.mean(), found.interval(), found.pValue(), adjustedP, found.pValueBeyond());
    }

    private static Side side(SideResult side) {
        StoredModel model = side.compared().model();
        return new Side(
                side.compared().sweep().id(),
                model.name(),
                model.scripted(),
                Rate.of(side.passRate()),
                ErrorLimit.rate(side.total()),
                side.total().skipped(),
                side.notRun());
    }

    private static Passes passes(TrialCounts counts) {
        return new Passes(counts.passed(), counts.graded());
    }
}
