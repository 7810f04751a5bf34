package dev.shakedown.results.dotai;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds synthetic records that stand for the same timeout. A real record is never a duplicate. */
final class DuplicateRecords {
    private DuplicateRecords() {}

    /** The oldest of each stays. */
    static List<RecordChange.Remove> among(List<RecordSummary> summaries) {
        Map<List<Object>, Deque<RecordSummary>> kept = new HashMap<>();
        List<RecordChange.Remove> removals = new ArrayList<>();
        for (RecordSummary summary : summaries.stream()
                .filter(summary -> summary.synthetic() && summary.time() != null)
                .sorted(RecordSummary.BY_TIME)
                .toList()) {
            Deque<RecordSummary> recent =
                    kept.computeIfAbsent(List.of(summary.scenario(), summary.model()), unused -> new ArrayDeque<>());
            while (!recent.isEmpty() && !isWithinTimeout(recent.getFirst(), summary)) {
                recent.removeFirst();
            }
            recent.stream()
                    .filter(earlier -> same(earlier, summary))
                    .findFirst()
                    .ifPresentOrElse(
                            earlier -> removals.add(new RecordChange.Remove(summary, earlier)),
                            () -> recent.add(summary));
        }
        return removals;
    }

    /** One test cannot time out twice in less time than the timeout takes. Further apart, they are of two runs. */
    static boolean same(RecordSummary one, RecordSummary other) {
        return one.scenario().equals(other.scenario())
                && one.model().equals(other.model())
                && (one.test().isEmpty() || other.test().isEmpty() || one.test().equals(other.test()))
                && isWithinTimeout(one, other)
                && isWithinTimeout(other, one);
    }

    private static boolean isWithinTimeout(RecordSummary timeout, RecordSummary other) {
        Instant first = timeout.time();
        Instant second = other.time();
        if (first == null || second == null) {
            return false;
        }
        Duration gap = Duration.between(first, second).abs();
        return gap.isZero() || gap.compareTo(timeout.duration()) < 0;
    }
}
