package dev.shakedown.results.ranking;

import dev.shakedown.engine.store.StoredTrial;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one contest came out.
 *
 * @param places the best first; none if there is an error
 */
record AttemptRanking(
        ComparedTrials contest,
        List<Place> places,
        @Nullable String error) {
    /**
     * @param rank from 1; equal totals share one
     * @param model its position in the sweep
     * @param shown its place in the judge's prompt, from 1
     */
    record Place(int rank, int model, boolean passed, int shown, AttemptScores scores) {}

    /** @param scores in the order of the trials */
    static AttemptRanking of(ComparedTrials contest, List<StoredTrial> trials, List<AttemptScores> scores) {
        return new AttemptRanking(
                contest,
                IntStream.range(0, trials.size())
                        .mapToObj(index -> new Place(
                                rank(scores.get(index), scores),
                                trials.get(index).key().model(),
                                trials.get(index).outcome().failure() == null,
                                index + 1,
                                scores.get(index)))
                        .sorted(Comparator.comparingInt(Place::rank).thenComparingInt(Place::model))
                        .toList(),
                null);
    }

    static AttemptRanking failed(ComparedTrials contest, String error) {
        return new AttemptRanking(contest, List.of(), error);
    }

    private static int rank(AttemptScores own, List<AttemptScores> all) {
        return 1
                + (int) all.stream()
                        .filter(other -> other.total() > own.total())
                        .count();
    }
}
