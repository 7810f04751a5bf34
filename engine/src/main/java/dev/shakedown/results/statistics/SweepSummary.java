package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals.Bucket;
import dev.shakedown.spi.TrialStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What a sweep found. It is summed up in the database, so its size does not follow the number of trials.
 *
 * @param standings the best first
 */
public record SweepSummary(StoredSweep sweep, List<ModelStanding> standings) {
    private static final List<Integer> USUAL_K = List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50, 100);

    /**
     * The tasks of one suite, or with one tag.
     *
     * @param models in the order of the standings
     */
    public record Part(String name, List<TaskResults> models) {
        /** Those on which the model that got furthest has a result. */
        public long tasks() {
            return models.stream()
                    .mapToLong(results -> results.tasksGraded(0))
                    .max()
                    .orElse(0);
        }
    }

    public static SweepSummary of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        return new SweepSummary(sweep, ModelStanding.of(store, sweep));
    }

    public long results() {
        return standings.stream().mapToLong(ModelStanding::results).sum();
    }

    public boolean allSkipped() {
        return standings.stream().allMatch(standing -> standing.count(TrialStatus.SKIPPED) == standing.planned());
    }

    /** The values of k for which pass@k and pass^k are given. The last is the number of repeats. */
    public List<Integer> draws() {
        int repeats = sweep.settings().repeats();
        return IntStream.concat(USUAL_K.stream().mapToInt(k -> k).filter(k -> k < repeats), IntStream.of(repeats))
                .boxed()
                .toList();
    }

    /** Of every score that any model has, in order. */
    public List<String> scoreNames() {
        return standings.stream()
                .flatMap(standing -> standing.scores().stream())
                .map(ResultTotals.Mean::name)
                .distinct()
                .sorted()
                .toList();
    }

    /** By name. */
    public List<Part> suites() {
        return parts(bucket -> List.of(bucket.suite()), Part::new);
    }

    /** By name. A task counts under each of its tags. */
    public List<Part> tags() {
        return parts(bucket -> bucket.tags().stream().distinct().toList(), Part::new);
    }

    /** Each model's results under each name that a task has, in the order of the names. */
    <N extends Comparable<N>, P> List<P> parts(
            Function<Bucket, List<N>> names, BiFunction<N, List<TaskResults>, P> make) {
        Map<N, Map<Integer, List<Bucket>>> parts = new TreeMap<>();
        for (int rank = 0; rank < standings.size(); rank++) {
            for (Bucket bucket : standings.get(rank).tasks().buckets()) {
                for (N name : names.apply(bucket)) {
                    parts.computeIfAbsent(name, key -> new HashMap<>())
                            .computeIfAbsent(rank, key -> new ArrayList<>())
                            .add(bucket);
                }
            }
        }
        return parts.entrySet().stream()
                .map(part -> make.apply(
                        part.getKey(),
                        IntStream.range(0, standings.size())
                                .mapToObj(rank ->
                                        TaskResults.of(sweep, part.getValue().getOrDefault(rank, List.of())))
                                .toList()))
                .toList();
    }
}
