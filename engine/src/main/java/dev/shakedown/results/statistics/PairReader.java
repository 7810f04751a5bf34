package dev.shakedown.results.statistics;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals;
import dev.shakedown.engine.store.TrialCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the results of pairs, and what several of them share only once. */
final class PairReader {
    private static final int PAGE = 10_000;

    private final SweepStore store;
    private final @Nullable String suite;
    private final Map<List<Integer>, TaskMatch> matches = new HashMap<>();
    private final Map<String, List<TrialCounts>> columns = new HashMap<>();
    private final Map<Integer, @Nullable SweepDecision> decisions = new HashMap<>();

    /** @param suite null for the tasks of every suite */
    PairReader(SweepStore store, @Nullable String suite) {
        this.store = store;
        this.suite = suite;
    }

    PairedResults read(ComparisonPairs pairing) throws InterruptedException {
        SweepDecision baseline = decision(pairing.baseline().sweep());
        SweepDecision candidate = decision(pairing.candidate().sweep());
        return PairedResults.of(
                pairing,
                match(pairing),
                column(pairing.baseline()),
                column(pairing.candidate()),
                baseline == null && candidate == null ? null : new EarlyStopping(pairing, baseline, candidate));
    }

    TaskMatch match(ComparisonPairs pairing) throws InterruptedException {
        StoredSweep before = pairing.baseline().sweep();
        StoredSweep after = pairing.candidate().sweep();
        List<Integer> sweeps = List.of(before.number(), after.number());
        TaskMatch match = matches.get(sweeps);
        if (match == null) {
            match = TaskMatch.of(store, before, after, suite);
            matches.put(sweeps, match);
        }
        return match;
    }

    private @Nullable SweepDecision decision(StoredSweep sweep) throws InterruptedException {
        if (!decisions.containsKey(sweep.number())) {
            decisions.put(sweep.number(), SweepDecision.of(store, sweep));
        }
        return decisions.get(sweep.number());
    }

    /** A model's counts by the position of the task. Equal counts share one object, which keeps long columns small. */
    private List<TrialCounts> column(ComparedModel model) throws InterruptedException {
        List<TrialCounts> column = columns.get(model.key());
        if (column == null) {
            column = new ArrayList<>(Collections.nCopies(model.sweep().tasks(), TrialCounts.NONE));
            Map<TrialCounts, TrialCounts> distinct = new HashMap<>();
            for (int first = 0; first < column.size(); first += PAGE) {
                for (TaskTotals.Cell cell :
                        store.taskTotals().cells(model.sweep(), List.of(model.position()), first, PAGE)) {
                    column.set(cell.task(), distinct.computeIfAbsent(cell.counts(), counts -> counts));
                }
            }
            columns.put(model.key(), column);
        }
        return column;
    }
}
