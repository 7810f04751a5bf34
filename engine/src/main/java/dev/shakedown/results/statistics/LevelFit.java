package dev.shakedown.results.statistics;

import dev.shakedown.results.statistics.HalfPassLevel.CurvePoint;
import dev.shakedown.results.statistics.HalfPassLevel.Kind;
import dev.shakedown.results.statistics.LevelLikelihood.Curve;
import dev.shakedown.results.statistics.LevelLikelihood.Point;
import dev.shakedown.results.statistics.PassRate.Share;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits a logistic curve to one model's pass rates at two levels or more, and finds its profile-likelihood interval. */
final class LevelFit {
    /** A curve whose deviance passes the best one's by more than this is rejected at 95%. */
    private static final double REJECTED = PassRate.Z * PassRate.Z;

    /** In log-odds a level. */
    private static final double STEP = 200;

    /**
     * The standard deviation of a weak prior on the fall in log-odds between the two nearest levels. Without it, all passes
     * followed by all failures have no best curve. It shapes the estimate, and not the interval.
     */
    private static final double USUAL_FALL = 4;

    /** An estimate this near to the first or last level rounds to it. */
    private static final double ROUNDING = 0.05;

    private static final int CURVE_SEGMENTS = 50;

    private final double lowest;
    private final double span;
    private final double penalty;
    private final List<Point> points;
    private final LevelLikelihood likelihood;
    private final double leastDeviance;

    /** How many times further the rates lie from the best curve than chance explains, and at least 1. */
    private final double misfit;

    LevelFit(SortedMap<Integer, List<Share>> levels) {
        List<Integer> numbers = List.copyOf(levels.keySet());
        lowest = numbers.getFirst();
        span = numbers.getLast() - lowest;
        int nearest = IntStream.range(1, numbers.size())
                .map(index -> numbers.get(index) - numbers.get(index - 1))
                .min()
                .orElseThrow();
        penalty = Math.pow(nearest / (USUAL_FALL * span), 2);
        double worth = worthOfATask(levels.values());
        points = levels.entrySet().stream()
                .map(level -> new Point(
                        (level.getKey() - lowest) / span, rate(level.getValue()), worth * tasks(level.getValue())))
                .toList();
        likelihood = new LevelLikelihood(points, STEP * span);
        leastDeviance = likelihood.deviance(likelihood.best(0));
        int freedom = points.size() - 2;
        misfit = freedom == 0 ? 1 : Math.max(1, (leastDeviance - likelihood.devianceOfOwnRates()) / freedom);
    }

    HalfPassLevel halfPassLevel() {
        if (excess(likelihood.bestFlat()) > 0) {
            return falling(likelihood.best(penalty));
        }
        if (points.stream().allMatch(point -> point.rate() == 1)
                || (points.stream().allMatch(point -> point.rate() > 0.5) && excessAt(1) > 0)) {
            return at(Kind.ABOVE, 1, List.of());
        }
        if (points.stream().allMatch(point -> point.rate() == 0)
                || (points.stream().allMatch(point -> point.rate() < 0.5) && excessAt(0) > 0)) {
            return at(Kind.BELOW, 0, List.of());
        }
        return HalfPassLevel.none(Kind.NOT_FALLING);
    }

    private HalfPassLevel falling(Curve curve) {
        double place = curve.start() / curve.fall();
        double margin = ROUNDING / span;
        Kind kind = place > 1 + margin ? Kind.ABOVE : place < -margin ? Kind.BELOW : Kind.ESTIMATED;
        List<CurvePoint> drawn = IntStream.rangeClosed(0, CURVE_SEGMENTS)
                .mapToDouble(segment -> (double) segment / CURVE_SEGMENTS)
                .mapToObj(each -> new CurvePoint(level(each), Math.rint(curve.rate(each) * 1e4) / 1e4))
                .toList();
        return at(kind, Math.clamp(place, 0, 1), drawn);
    }

    private HalfPassLevel at(Kind kind, double place, List<CurvePoint> curve) {
        return new HalfPassLevel(kind, level(place), end(place, 0), end(place, 1), curve);
    }

    /** The interval's end between the estimate and an edge of the levels, or null if it lies past that edge. */
    private @Nullable Double end(double estimate, double edge) {
        if (estimate == edge || excessAt(edge) <= 0) {
            return null;
        }
        return level(
                excessAt(estimate) >= 0
                        ? estimate
                        : LevelLikelihood.root(this::excessAt, Math.min(estimate, edge), Math.max(estimate, edge)));
    }

    /** Above zero where the results rule out that the rate is a half at this place. */
    private double excessAt(double place) {
        return excess(likelihood.bestThrough(place));
    }

    private double excess(Curve curve) {
        return likelihood.deviance(curve) - leastDeviance - REJECTED * misfit;
    }

    private double level(double place) {
        return Math.rint((lowest + place * span) * 1e4) / 1e4;
    }

    /**
     * How many independent trials a task's repeats are worth: the variance of one trial over that of the tasks' shares,
     * both within levels. It is kept between one and the number of repeats, and is one where the shares say nothing.
     */
    private static double worthOfATask(Collection<List<Share>> levels) {
        double ofTrials = 0;
        double ofShares = 0;
        for (List<Share> level : levels) {
            double tasks = tasks(level);
            double rate = rate(level);
            if (tasks > 1) {
                double variance = sum(level, share -> Math.pow(PassRate.rate(share) - rate, 2)) / (tasks - 1);
                // Adding the variance of the level's own rate makes rate * (1 - rate) unbiased.
                ofTrials += tasks * rate * (1 - rate) + variance;
                ofShares += tasks * variance;
            }
        }
        List<Share> all = levels.stream().flatMap(List::stream).toList();
        double repeats = Math.max(1, tasks(all) / sum(all, share -> 1.0 / share.graded()));
        return ofTrials == 0 ? 1 : Math.clamp(ofTrials / ofShares, 1, repeats);
    }

    private static double rate(List<Share> shares) {
        return sum(shares, PassRate::rate) / tasks(shares);
    }

    private static double tasks(List<Share> shares) {
        return sum(shares, share -> 1);
    }

    private static double sum(List<Share> shares, ToDoubleFunction<Share> ofATask) {
        return shares.stream()
                .mapToDouble(share -> share.tasks() * ofATask.applyAsDouble(share))
                .sum();
    }
}
