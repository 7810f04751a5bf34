package dev.shakedown.results.statistics;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
    static final double LEVEL = 0.05;

    private static final int PAGE = 10_000;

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

    /** @throws dev.shakedown.spi.UserError if two sweeps share no task */
    public static Comparison of(SweepStore store, List<ComparisonPairs> pairings, ErrorLimit errors)
            throws InterruptedException {
        Map<String, TaskMatch> matches = new HashMap<>();
        Map<String, List<TrialCounts>> columns = new HashMap<>();
        Set<String> warnings = new LinkedHashSet<>();
        List<PairedResults> results = new ArrayList<>();
        for (ComparisonPairs pairing : pairings) {
            ComparedModel baseline = pairing.baseline();
            ComparedModel candidate = pairing.candidate();
            String sweeps = baseline.sweep().number() + " " + candidate.sweep().number();
            TaskMatch match = matches.get(sweeps);
            if (match == null) {
                match = TaskMatch.of(store, baseline.sweep(), candidate.sweep());
                matches.put(sweeps, match);
            }
            PairedResults paired = PairedResults.of(
                    pairing, match, column(store, baseline, columns), column(store, candidate, columns));
            results.add(paired);
            warnings.addAll(SettingDifferences.of(pairing));
            warnings.addAll(match.warnings());
            for (SideResult side : List.of(paired.baseline(), paired.candidate())) {
                long overruled = store.reviews()
                        .tallies(side.compared().sweep())
                        .getOrDefault(side.compared().position(), ReviewTable.Tally.NONE)
                        .overruled();
                if (overruled > 0) {
                    warnings.add("a reviewer overruled the checks in " + Texts.count(overruled, "trial") + " of "
                            + side.compared().fullName());
                }
                if (side.notRun() > 0) {
                    warnings.add(side.compared().fullName() + " has " + Texts.count(side.notRun(), "trial")
                            + " still to run");
                }
            }
        }
        return new Comparison(decide(results, errors), List.copyOf(warnings), errors);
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
                pairs.add(decide(paired, adjusted[tested], HolmCorrection.adjust(afterCollapse)[tested] <= LEVEL));
                tested++;
            }
        }
        return pairs;
    }

    /** @param couldBeWorse whether failing every trial would have made the candidate worse */
    private static Pair decide(PairedResults paired, double adjustedP, boolean couldBeWorse) {
        RateDifference difference = requireNonNull(paired.difference());
        if (adjustedP <= LEVEL) {
            return new Pair(
                    paired,
                    difference.mean() > 0 ? Verdict.BETTER : Verdict.WORSE,
                    adjustedP,
                    difference.pValueBeyond() <= LEVEL
                            ? null
                            : "the repeats show it for these tasks, but too few tasks agree to expect it of others");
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
            Optional<String> objection = errors.objection(side.total(), side.notRun());
            if (objection.isPresent()) {
                return Optional.of(side.compared().fullName() + " has " + objection.get());
            }
        }
        return paired.difference() == null ? Optional.of("no task was graded on both sides") : Optional.empty();
    }

    /** A model's counts by the position of the task. Equal counts share one object, which keeps long columns small. */
    private static List<TrialCounts> column(SweepStore store, ComparedModel model, Map<String, List<TrialCounts>> known)
            throws InterruptedException {
        List<TrialCounts> column = known.get(model.key());
        if (column == null) {
            column = new ArrayList<>(Collections.nCopies(model.sweep().tasks(), TrialCounts.NONE));
            Map<TrialCounts, TrialCounts> distinct = new HashMap<>();
            for (int first = 0; first < column.size(); first += PAGE) {
                for (TaskTotals.Cell cell :
                        store.taskTotals().cells(model.sweep(), List.of(model.position()), first, PAGE)) {
                    column.set(cell.task(), distinct.computeIfAbsent(cell.counts(), counts -> counts));
                }
            }
            known.put(model.key(), column);
        }
        return column;
    }
}
