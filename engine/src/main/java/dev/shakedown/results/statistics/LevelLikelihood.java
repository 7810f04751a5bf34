package dev.shakedown.results.statistics;

import java.util.List;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;

/**
 * How well a falling logistic curve explains the pass rates at some levels. The logarithm of the likelihood is concave in
 * the curve's two parameters, so each maximum is the root of a falling derivative.
 */
final class LevelLikelihood {
    /** Log-odds at which a rate is 0 or 1 as far as a double can tell. */
    private static final double CERTAIN = 40;

    private final List<Point> points;
    private final double steepest;

    /**
     * @param place 0 at the lowest level and 1 at the highest
     * @param size how many independent trials the rate is worth
     */
    record Point(double place, double rate, double size) {}

    /** The log-odds of a pass are {@code start} at place 0, and lower by {@code fall} at place 1. */
    record Curve(double start, double fall) {
        double logOdds(double place) {
            return start - fall * place;
        }

        double rate(double place) {
            return 1 / (1 + Math.exp(-logOdds(place)));
        }
    }

    /** @param steepest the fall that stands for a step */
    LevelLikelihood(List<Point> points, double steepest) {
        this.points = points;
        this.steepest = steepest;
    }

    /** @param penalty times half the square of the fall is taken off the log-likelihood */
    Curve best(double penalty) {
        return withFall(peak(fall -> residuals(withFall(fall), 0, -1) - penalty * fall, 0, steepest));
    }

    Curve bestFlat() {
        return withFall(0);
    }

    /** The best of the curves whose rate is a half at this place. */
    Curve bestThrough(double place) {
        double best = peak(fall -> residuals(new Curve(fall * place, fall), place, -1), 0, steepest);
        return new Curve(best * place, best);
    }

    /** Minus twice the log-likelihood. */
    double deviance(Curve curve) {
        double sum = 0;
        for (Point point : points) {
            double odds = curve.logOdds(point.place());
            sum += point.size() * (Math.max(odds, 0) + Math.log1p(Math.exp(-Math.abs(odds))) - point.rate() * odds);
        }
        return 2 * sum;
    }

    /** The deviance if every level had a rate of its own. No curve has less. */
    double devianceOfOwnRates() {
        return points.stream()
                .filter(point -> point.rate() > 0 && point.rate() < 1)
                .mapToDouble(point -> -2
                        * point.size()
                        * (point.rate() * Math.log(point.rate()) + (1 - point.rate()) * Math.log1p(-point.rate())))
                .sum();
    }

    /** The function's sign must differ at the two ends. */
    static double root(UnivariateFunction function, double low, double high) {
        return new BrentSolver(1e-15, 1e-11, 0).solve(10_000, function, low, high);
    }

    private Curve withFall(double fall) {
        return new Curve(peak(start -> residuals(new Curve(start, fall), 1, 0), -CERTAIN, fall + CERTAIN), fall);
    }

    /** The log-likelihood's derivative, as each point's log-odds rise by {@code constant + byPlace * place}. */
    private double residuals(Curve curve, double constant, double byPlace) {
        double sum = 0;
        for (Point point : points) {
            sum += point.size() * (point.rate() - curve.rate(point.place())) * (constant + byPlace * point.place());
        }
        return sum;
    }

    private static double peak(UnivariateFunction derivative, double low, double high) {
        if (derivative.value(low) <= 0) {
            return low;
        }
        return derivative.value(high) >= 0 ? high : root(derivative, low, high);
    }
}
