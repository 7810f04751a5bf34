package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.engine.store.TrialTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Each model's results on each task, a page at a time. */
public final class TaskGrid {
    private static final int CELLS_A_PAGE = 10_000;

    private TaskGrid() {}

    /** @param models in the sweep's order */
    public record Row(StoredTask task, List<TrialCounts> models) {
        /** The mean of the shares of the models that were graded on it, or else 0. */
        double ease() {
            return models.stream()
                    .filter(counts -> counts.graded() > 0)
                    .mapToDouble(counts -> (double) counts.passed() / counts.graded())
                    .average()
                    .orElse(0);
        }

        boolean graded() {
            return models.stream().anyMatch(counts -> counts.graded() > 0);
        }
    }

    /** Up to {@code limit} tasks, in the sweep's order. */
    public static List<Row> page(SweepStore store, StoredSweep sweep, int offset, int limit)
            throws InterruptedException {
        List<Row> rows = store.taskTotals().tasks(sweep, offset, limit).stream()
                .map(task -> new Row(
                        task, new ArrayList<>(Collections.nCopies(sweep.models().size(), TrialCounts.NONE))))
                .toList();
        if (!rows.isEmpty()) {
            int first = rows.getFirst().task().position();
            for (TaskTotals.Cell cell : store.taskTotals().cells(sweep, first, rows.size())) {
                rows.get(cell.task() - first).models().set(cell.model(), cell.counts());
            }
        }
        return rows;
    }

    public static void forEach(SweepStore store, StoredSweep sweep, TrialTable.Visitor<Row> visitor)
            throws InterruptedException {
        int size = Math.max(1, CELLS_A_PAGE / sweep.models().size());
        for (int first = 0; first < sweep.tasks(); first += size) {
            for (Row row : page(store, sweep, first, size)) {
                visitor.visit(row);
            }
        }
    }

    /** All the tasks if there are no more than {@code limit}, and else those that were passed least. In the sweep's order. */
    public static List<Row> hardest(SweepStore store, StoredSweep sweep, int limit) throws InterruptedException {
        Comparator<Row> byPosition = Comparator.comparingInt(row -> row.task().position());
        PriorityQueue<Row> kept = new PriorityQueue<>(Comparator.comparing((Row row) -> !row.graded())
                .thenComparingDouble(Row::ease)
                .thenComparing(byPosition)
                .reversed());
        forEach(store, sweep, row -> {
            kept.add(row);
            if (kept.size() > limit) {
                kept.remove();
            }
        });
        return kept.stream().sorted(byPosition).toList();
    }
}
