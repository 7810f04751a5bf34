package dev.shakedown.analysis;

import static java.util.Objects.requireNonNull;

import dev.shakedown.store.Counts;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.TaskTallies;
import dev.shakedown.support.Texts;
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
            Matchup matchup,
            Verdict verdict,
            @Nullable Double adjustedP,
            @Nullable String reason) {}

    /** @throws dev.shakedown.core.UserError if two sweeps share no task */
    public static Comparison of(Store store, List<Pairing> pairings, ErrorLimit errors) throws InterruptedException {
        Map<String, TaskMatch> matches = new HashMap<>();
        Map<String, List<Counts>> columns = new HashMap<>();
        Set<String> warnings = new LinkedHashSet<>();
        List<Matchup> matchups = new ArrayList<>();
        for (Pairing pairing : pairings) {
            Entrant baseline = pairing.baseline();
            Entrant candidate = pairing.candidate();
            String sweeps = baseline.sweep().id() + " " + candidate.sweep().id();
            TaskMatch match = matches.get(sweeps);
            if (match == null) {
                match = TaskMatch.of(store, baseline.sweep(), candidate.sweep());
                matches.put(sweeps, match);
            }
            Matchup matchup = Matchup.of(
                    pairing, match.tasks(), column(store, baseline, columns), column(store, candidate, columns));
            matchups.add(matchup);
            warnings.addAll(Mismatches.of(pairing));
            warnings.addAll(match.warnings());
            for (Side side : List.of(matchup.baseline(), matchup.candidate())) {
                if (side.notRun() > 0) {
                    warnings.add(side.entrant().fullName() + " has " + Texts.count(side.notRun(), "trial")
                            + " still to run");
                }
            }
        }
        return new Comparison(decide(matchups, errors), List.copyOf(warnings), errors);
    }

    static List<Pair> decide(List<Matchup> matchups, ErrorLimit errors) {
        double[] pValues = matchups.stream()
                .filter(matchup -> objection(matchup, errors).isEmpty())
                .mapToDouble(matchup -> requireNonNull(matchup.difference()).pValue())
                .toArray();
        double[] adjusted = Holm.adjust(pValues);
        List<Pair> pairs = new ArrayList<>();
        int tested = 0;
        for (Matchup matchup : matchups) {
            Optional<String> objection = objection(matchup, errors);
            if (objection.isPresent()) {
                pairs.add(new Pair(matchup, Verdict.NO_VERDICT, null, objection.get()));
            } else {
                double[] afterCollapse = pValues.clone();
                afterCollapse[tested] = requireNonNull(matchup.difference()).pValueOfCollapse();
                pairs.add(decide(matchup, adjusted[tested], Holm.adjust(afterCollapse)[tested] <= LEVEL));
                tested++;
            }
        }
        return pairs;
    }

    /** @param couldBeWorse whether failing every trial would have made the candidate worse */
    private static Pair decide(Matchup matchup, double adjustedP, boolean couldBeWorse) {
        Difference difference = requireNonNull(matchup.difference());
        if (adjustedP <= LEVEL) {
            return new Pair(
                    matchup,
                    difference.mean() > 0 ? Verdict.BETTER : Verdict.WORSE,
                    adjustedP,
                    difference.pValueBeyond() <= LEVEL
                            ? null
                            : "the repeats show it for these tasks, but too few tasks agree to expect it of others");
        }
        return couldBeWorse
                ? new Pair(matchup, Verdict.UNDECIDED, adjustedP, null)
                : new Pair(
                        matchup,
                        Verdict.NO_VERDICT,
                        adjustedP,
                        "too little data: the baseline passed so few trials that even failing every one would not be"
                                + " 'worse'; add tasks or repeats");
    }

    private static Optional<String> objection(Matchup matchup, ErrorLimit errors) {
        Sweep before = matchup.baseline().entrant().sweep();
        Sweep after = matchup.candidate().entrant().sweep();
        if (before.gradedUnevenly() || after.gradedUnevenly()) {
            return Optional.of(
                    "an earlier release may have graded one task's trials by different checks; run 'shakedown regrade "
                            + (before.gradedUnevenly() ? before : after).id() + "' first");
        }
        if (before.grading() != after.grading()) {
            return Optional.of("the sweeps were graded by the rules of different releases; run 'shakedown regrade "
                    + (before.grading() < after.grading() ? before : after).id() + "' first");
        }
        for (Side side : List.of(matchup.baseline(), matchup.candidate())) {
            Optional<String> objection = errors.objection(side.total(), side.notRun());
            if (objection.isPresent()) {
                return Optional.of(side.entrant().fullName() + " has " + objection.get());
            }
        }
        return matchup.difference() == null ? Optional.of("no task was graded on both sides") : Optional.empty();
    }

    /** An entrant's counts by the position of the task. Equal counts share one object, which keeps long columns small. */
    private static List<Counts> column(Store store, Entrant entrant, Map<String, List<Counts>> known)
            throws InterruptedException {
        List<Counts> column = known.get(entrant.fullName());
        if (column == null) {
            column = new ArrayList<>(Collections.nCopies(entrant.sweep().tasks(), Counts.NONE));
            Map<Counts, Counts> distinct = new HashMap<>();
            for (int first = 0; first < column.size(); first += PAGE) {
                for (TaskTallies.Cell cell :
                        store.taskTallies().cells(entrant.sweep(), List.of(entrant.position()), first, PAGE)) {
                    column.set(cell.task(), distinct.computeIfAbsent(cell.counts(), counts -> counts));
                }
            }
            known.put(entrant.fullName(), column);
        }
        return column;
    }
}
