package dev.shakedown.results.statistics;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.decision.BettingTest;
import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether each candidate is better or worse than its baseline, paired by task.
 *
 * @param warnings what else may explain a difference
 */
public record Comparison(List<Pair> pairs, List<String> warnings, ErrorLimit errors) {
    /** The most that the chance of calling any equal pair different may be. */
    static final double LEVEL = BettingTest.LEVEL;

    /** Of the candidate. */
    public enum Verdict {
        BETTER,
        WORSE,
        /** The difference may be chance. */
        UNDECIDED,
        /** Too much was not graded, or there is too little data to find any regression. */
        NO_VERDICT
    }

    /**
     * @param adjustedP the p-value, corrected for the number of pairs that were tested; null if this one was not
     * @param reason why there is no verdict, or how far the verdict reaches
     */
    public record Pair(
            PairedResults results,
            Verdict verdict,
            @Nullable Double adjustedP,
            @Nullable String reason) {}

    /** @throws UserError if two sweeps share no task */
    public static Comparison of(SweepStore store, List<ComparisonPairs> pairings, ErrorLimit errors)
            throws InterruptedException {
        PairReader reader = new PairReader(store, null);
        Set<String> warnings = new LinkedHashSet<>();
        List<PairedResults> results = new ArrayList<>();
        for (ComparisonPairs pairing : pairings) {
            PairedResults paired = reader.read(pairing);
            if (paired.taskChanges().common() == 0) {
                throw new UserError(
                        "sweeps " + pairing.baseline().sweep().id() + " and "
                                + pairing.candidate().sweep().id()
                                + " have no task in common; tasks pair by suite and id, and a question file's name is its suite");
            }
            results.add(paired);
            warnings.addAll(SettingDifferences.of(pairing));
            warnings.addAll(reader.match(pairing).warnings());
            for (SideResult side : List.of(paired.baseline(), paired.candidate())) {
                warn(store, side, warnings);
            }
        }
        return new Comparison(decide(results, errors), List.copyOf(warnings), errors);
    }

    /** On one suite's tasks. Each family is corrected for its own number of pairs. */
    public static List<List<Pair>> inFamilies(SweepStore store, List<List<ComparisonPairs>> families, String suite)
            throws InterruptedException {
        PairReader reader = new PairReader(store, suite);
        List<List<Pair>> decided = new ArrayList<>();
        for (List<ComparisonPairs> family : families) {
            List<PairedResults> results = new ArrayList<>();
            for (ComparisonPairs pairing : family) {
                results.add(reader.read(pairing));
            }
            decided.add(decide(results, ErrorLimit.DEFAULT));
        }
        return decided;
    }

    private static void warn(SweepStore store, SideResult side, Set<String> warnings) throws InterruptedException {
        ComparedModel model = side.compared();
        long overruled = store.reviews()
                .tallies(model.sweep())
                .getOrDefault(model.position(), ReviewTable.Tally.NONE)
                .overruled();
        if (overruled > 0) {
            warnings.add("a reviewer overruled the checks in " + Texts.count(overruled, "trial") + " of "
                    + model.fullName());
        }
        if (side.notRun() > 0 && model.sweep().status() != StoredSweep.State.FINISHED) {
            warnings.add(model.fullName() + " has " + Texts.count(side.notRun(), "trial") + " still to run");
        }
    }

    static List<Pair> decide(List<PairedResults> results, ErrorLimit errors) {
        double[] pValues = results.stream()
                .filter(paired -> objection(paired, errors).isEmpty())
                .mapToDouble(paired -> requireNonNull(paired.difference()).pValue())
                .toArray();
        double[] adjusted = HolmCorrection.adjust(pValues);
        List<Pair> pairs = new ArrayList<>();
        int tested = 0;
        for (PairedResults paired : results) {
            Optional<String> objection = objection(paired, errors);
            if (objection.isPresent()) {
                pairs.add(new Pair(paired, Verdict.NO_VERDICT, null, objection.get()));
            } else {
                double[] afterCollapse = pValues.clone();
                afterCollapse[tested] = requireNonNull(paired.difference()).pValueOfCollapse();
                pairs.add(decide(
                        paired,
                        corrected(paired, pValues[tested], adjusted[tested]),
                        corrected(paired, afterCollapse[tested], HolmCorrection.adjust(afterCollapse)[tested])
                                <= LEVEL));
                tested++;
            }
        }
        return pairs;
    }

    private static double corrected(PairedResults paired, double pValue, double byHolm) {
        return Math.clamp(pValue * paired.pairsLookedAt(), byHolm, 1);
    }

    /** @param couldBeWorse whether failing every trial would have made the candidate worse */
    private static Pair decide(PairedResults paired, double adjustedP, boolean couldBeWorse) {
        RateDifference difference = requireNonNull(paired.difference());
        if (adjustedP <= LEVEL) {
            return new Pair(
                    paired,
                    difference.higher() ? Verdict.BETTER : Verdict.WORSE,
                    adjustedP,
                    difference.pValueBeyond() <= LEVEL
                            ? null
                            : "the repeats show it for these tasks, but too few tasks agree to expect it of others");
        }
        if (paired.baseline().notRun() + paired.candidate().notRun() > 0) {
            return new Pair(
                    paired,
                    Verdict.NO_VERDICT,
                    adjustedP,
                    "the trials that ran do not tell these apart, and the rest were not run");
        }
        return couldBeWorse
                ? new Pair(paired, Verdict.UNDECIDED, adjustedP, null)
                : new Pair(
                        paired,
                        Verdict.NO_VERDICT,
                        adjustedP,
                        "too little data: the baseline passed so few trials that even failing every one would not be"
                                + " 'worse'; add tasks or repeats");
    }

    private static Optional<String> objection(PairedResults paired, ErrorLimit errors) {
        StoredSweep before = paired.baseline().compared().sweep();
        StoredSweep after = paired.candidate().compared().sweep();
        if (paired.taskChanges().common() == 0) {
            return Optional.of("the sweeps have no task in common");
        }
        if (before.gradedUnevenly() || after.gradedUnevenly()) {
            return Optional.of(
                    "an earlier release may have graded one task's trials by different checks; run 'shakedown regrade "
                            + (before.gradedUnevenly() ? before : after).id() + "' first");
        }
        if (before.grading() != after.grading()) {
            return Optional.of("the sweeps were graded by the rules of different releases; run 'shakedown regrade "
                    + (before.grading() < after.grading() ? before : after).id() + "' first");
        }
        if (paired.shareWithOtherChecks() > errors.share()) {
            return Optional.of("too many tasks were graded by different checks; run 'shakedown regrade " + before.id()
                    + "' first");
        }
        for (SideResult side : List.of(paired.baseline(), paired.candidate())) {
            boolean mayStopEarly = side.compared().sweep().settings().untilDecided() != null;
            Optional<String> objection = errors.objection(side.total(), mayStopEarly ? 0 : side.notRun());
            if (objection.isPresent()) {
                return Optional.of(side.compared().fullName() + " has " + objection.get());
            }
        }
        return paired.difference() == null ? Optional.of("no task was graded on both sides") : Optional.empty();
    }
}
