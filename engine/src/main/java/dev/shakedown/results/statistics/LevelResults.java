package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TaskTotals.Bucket;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A sweep's results by level. A task's level is its tag {@code level-N}, or the highest if it has several.
 *
 * @param levels those that have a result, the lowest first
 * @param models in the order of the standings; empty if there are no levels
 */
public record LevelResults(List<Level> levels, List<Model> models) {
    private static final Pattern TAG = Pattern.compile("(?i)level-0*([1-9][0-9]{0,8})");

    public record Level(int number, SweepSummary.Part results) {}

    /**
     * @param rates one for each level
     * @param halfPass null if the sweep has only one level
     */
    public record Model(
            ModelStanding standing,
            List<PassRate> rates,
            @Nullable HalfPassLevel halfPass) {}

    public static LevelResults of(SweepSummary summary) {
        List<Level> levels = summary.parts(
                LevelResults::level,
                (number, results) -> new Level(number, new SweepSummary.Part("level-" + number, results)));
        List<Model> models = new ArrayList<>();
        for (int rank = 0; !levels.isEmpty() && rank < summary.standings().size(); rank++) {
            List<PassRate> rates = new ArrayList<>();
            SortedMap<Integer, List<PassRate.Share>> graded = new TreeMap<>();
            for (Level level : levels) {
                TaskResults results = level.results().models().get(rank);
                rates.add(results.passRate());
                if (results.tasksGraded(1) > 0) {
                    graded.put(level.number(), results.shares());
                }
            }
            models.add(new Model(
                    summary.standings().get(rank), rates, levels.size() > 1 ? HalfPassLevel.of(graded) : null));
        }
        return new LevelResults(levels, models);
    }

    /** One or none. */
    private static List<Integer> level(Bucket bucket) {
        return bucket.tags().stream()
                .map(TAG::matcher)
                .filter(Matcher::matches)
                .map(tag -> Integer.valueOf(tag.group(1)))
                .max(Integer::compare)
                .stream()
                .toList();
    }
}
