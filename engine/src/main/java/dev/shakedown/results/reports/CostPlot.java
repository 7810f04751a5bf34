package dev.shakedown.results.reports;

import static java.util.Objects.requireNonNull;

import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pass rate against cost, as SVG. The scale is logarithmic, so free models and those of unknown cost get lanes beside it. */
final class CostPlot {
    private static final int WIDTH = 1040;
    private static final int HEIGHT = 400;
    private static final int TOP = 20;
    private static final int BOTTOM = 344;
    private static final int LEFT = 64;
    private static final int RIGHT = 1020;
    private static final int LANE = 150;
    private static final int LINE_HEIGHT = 16;
    private static final double LETTER_WIDTH = 7;

    private final MarkupWriter svg;
    private final List<Point> points;
    private final List<Box> taken = new ArrayList<>();
    private final double start;
    private final double end;
    private final int lowestPower;
    private final int highestPower;

    /** @param cost of a trial in USD, or null if that is unknown */
    private record Point(
            String name,
            double rate,
            PassRate interval,
            @Nullable BigDecimal cost) {
        boolean free() {
            return cost != null && cost.signum() == 0;
        }
    }

    private record Box(double left, double right, double middle) {
        boolean overlaps(Box other) {
            return left < other.right && other.left < right && Math.abs(middle - other.middle) < LINE_HEIGHT;
        }
    }

    private CostPlot(List<Point> points, MarkupWriter svg) {
        this.svg = svg;
        this.points = points;
        DoubleSummaryStatistics powers = points.stream()
                .filter(point -> point.cost() != null && !point.free())
                .mapToDouble(point -> Math.log10(requireNonNull(point.cost()).doubleValue()))
                .summaryStatistics();
        lowestPower = powers.getCount() == 0 ? -4 : (int) Math.floor(powers.getMin());
        highestPower = powers.getCount() == 0 ? 0 : (int) Math.floor(powers.getMax()) + 1;
        start = LEFT + (points.stream().anyMatch(Point::free) ? LANE + 40 : 30);
        end = RIGHT - (points.stream().anyMatch(point -> point.cost() == null) ? LANE + 40 : 30);
    }

    static void draw(SweepSummary summary, MarkupWriter html) {
        List<Point> points = summary.standings().stream()
                .filter(standing -> standing.passRate().rate() != null)
                .map(CostPlot::point)
                .toList();
        if (!points.isEmpty()) {
            HtmlParts parts = new HtmlParts(html);
            parts.open("Pass rate against cost", "Higher and further left is better. The bars are 95% intervals.");
            new CostPlot(points, html).draw();
            parts.close();
        }
    }

    private static Point point(ModelStanding standing) {
        BigDecimal cost = standing.cost();
        BigDecimal trials = BigDecimal.valueOf(
                Math.max(1, standing.results() - standing.tasks().total().skipped()));
        PassRate rate = standing.passRate();
        return new Point(
                ModelSections.name(standing),
                requireNonNull(rate.rate()),
                rate,
                cost == null ? null : cost.divide(trials, MathContext.DECIMAL32));
    }

    private void draw() {
        svg.line("<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Pass rate against cost\">", WIDTH, HEIGHT);
        axes();
        points.forEach(point -> taken.add(new Box(x(point) - 6, x(point) + 6, y(point.rate()))));
        for (Point point : points) {
            double x = x(point);
            svg.line(
                    "<g><title>%s: %s at %s a trial</title><path class=\"bar\" d=\"M%.1f %.1fV%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"6\"/></g>",
                    point.name(),
                    DisplayValues.percent(point.rate()),
                    DisplayValues.money(point.cost()),
                    x,
                    y(point.interval().low()),
                    y(point.interval().high()),
                    x,
                    y(point.rate()));
        }
        points.forEach(this::label);
        svg.line("</svg>");
    }

    private void axes() {
        for (int percent = 0; percent <= 100; percent += 25) {
            double y = y(percent / 100.0);
            svg.line(
                    "<path class=\"rule\" d=\"M%d %.1fH%d\"/><text class=\"axis\" x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%d%%</text>",
                    LEFT, y, RIGHT, LEFT - 10, y + 4, percent);
        }
        for (int power = lowestPower; power <= highestPower; power++) {
            tick(x(power), DisplayValues.money(BigDecimal.ONE.scaleByPowerOfTen(power)));
        }
        points.stream()
                .filter(point -> point.cost() == null || point.free())
                .map(Point::free)
                .distinct()
                .forEach(free -> tick(lane(free), free ? "free" : "unknown"));
        svg.line(
                "<text class=\"axis\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">Cost of a trial (logarithmic)</text>",
                (start + end) / 2, HEIGHT - 10);
    }

    private void tick(double x, String label) {
        svg.line(
                "<path class=\"rule\" d=\"M%.1f %dV%d\"/><text class=\"axis\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>",
                x, TOP, BOTTOM, x, BOTTOM + 22, label);
    }

    /** Beside its point, or on the nearest free line with a thread to it. */
    private void label(Point point) {
        double x = x(point);
        double y = y(point.rate());
        double width = point.name().length() * LETTER_WIDTH;
        int side = x + 12 + width > WIDTH ? -1 : 1;
        double near = x + side * 12;
        Box box = new Box(Math.min(near, near + side * width), Math.max(near, near + side * width), y);
        for (int step = 0; step < 2 * HEIGHT / LINE_HEIGHT; step++) {
            int lines = step % 2 == 0 ? -step / 2 : step / 2 + 1;
            Box moved = new Box(box.left(), box.right(), y + lines * LINE_HEIGHT);
            if (moved.middle() >= TOP
                    && moved.middle() <= BOTTOM
                    && taken.stream().noneMatch(moved::overlaps)) {
                box = moved;
                break;
            }
        }
        taken.add(box);
        if (box.middle() != y) {
            svg.line("<path class=\"thread\" d=\"M%.1f %.1fL%.1f %.1f\"/>", x, y, near - side * 2, box.middle());
        }
        svg.line(
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>",
                near, box.middle() + 4, side > 0 ? "start" : "end", point.name());
    }

    private double x(Point point) {
        BigDecimal cost = point.cost();
        return cost == null || point.free() ? lane(point.free()) : x(Math.log10(cost.doubleValue()));
    }

    private double x(double power) {
        return start + (end - start) * (power - lowestPower) / (highestPower - lowestPower);
    }

    private static double lane(boolean free) {
        return free ? LEFT + 30 : RIGHT - 30;
    }

    private static double y(double rate) {
        return BOTTOM - rate * (BOTTOM - TOP);
    }
}
