package dev.shakedown.results.reports;

import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.PassRate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Pass rate against level, as SVG. Each model has a panel of its own on the same scales, so that many stay readable. */
final class LevelPlot {
    private static final int WIDTH = 340;
    private static final int HEIGHT = 200;
    private static final int TOP = 10;
    private static final int BOTTOM = 160;
    private static final int LEFT = 42;
    private static final int RIGHT = 334;
    private static final int MARGIN = 16;
    private static final int DIGIT_WIDTH = 8;

    private final MarkupWriter html;
    private final List<Integer> levels;

    private LevelPlot(List<Integer> levels, MarkupWriter html) {
        this.html = html;
        this.levels = levels;
    }

    static void draw(LevelResults results, MarkupWriter html) {
        if (results.levels().size() < 2) {
            return;
        }
        HtmlParts parts = new HtmlParts(html);
        parts.open(
                LevelSections.TITLE,
                LevelSections.MEANING
                        + " Dots are pass rates, and the diamond is where the fitted curve crosses 50%. Bars are 95% intervals.");
        html.line("<div class=\"levels\">");
        LevelPlot plot = new LevelPlot(
                results.levels().stream().map(LevelResults.Level::number).toList(), html);
        for (LevelResults.Model model : results.models()) {
            HalfPassLevel half = model.halfPass();
            if (half != null) {
                plot.panel(ModelSections.name(model.standing()), model.rates(), half);
            }
        }
        html.line("</div>");
        parts.close();
    }

    private void panel(String name, List<PassRate> rates, HalfPassLevel half) {
        html.line(
                "<figure><figcaption><b>%s</b> <span><strong>%s</strong> <small>%s</small></span></figcaption>",
                name, LevelSections.figure(half), LevelSections.interval(half));
        html.line(
                "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Pass rate of %s by level\">",
                WIDTH, HEIGHT, name);
        axes();
        if (half.level() != null) {
            html.line(
                    "<path class=\"reach\" d=\"M%.1f %.1fH%.1f\"/>",
                    half.low() == null ? LEFT : x(half.low()), y(0.5), half.high() == null ? RIGHT : x(half.high()));
        }
        for (int index = 0; index < levels.size(); index++) {
            point(levels.get(index), rates.get(index));
        }
        if (!half.curve().isEmpty()) {
            html.line(
                    "<polyline class=\"curve\" points=\"%s\"/>",
                    half.curve().stream()
                            .map(point -> String.format(Locale.ROOT, "%.1f,%.1f", x(point.level()), y(point.rate())))
                            .collect(Collectors.joining(" ")));
        }
        Double estimate = half.estimate();
        if (estimate != null) {
            html.line("<path class=\"half\" d=\"M%.1f %.1fm0 -7l7 7l-7 7l-7 -7z\"/>", x(estimate), y(0.5));
        }
        html.line("</svg></figure>");
    }

    private void axes() {
        for (int percent = 0; percent <= 100; percent += 50) {
            double y = y(percent / 100.0);
            html.line(
                    "<path class=\"rule\" d=\"M%d %.1fH%d\"/><text class=\"axis\" x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%d%%</text>",
                    LEFT, y, RIGHT, LEFT - 6, y + 4, percent);
        }
        double free = 0;
        for (int level : levels) {
            if (x(level) >= free) {
                label(x(level), BOTTOM + 19, String.valueOf(level));
                free = x(level) + DIGIT_WIDTH * (String.valueOf(level).length() + 1);
            }
        }
        label((LEFT + RIGHT) / 2.0, HEIGHT - 4, "Level");
    }

    private void label(double x, int y, String text) {
        html.line("<text class=\"axis\" x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>", x, y, text);
    }

    private void point(int level, PassRate rate) {
        if (rate.rate() != null) {
            html.line(
                    "<g><title>Level %d: %s</title><path class=\"bar\" d=\"M%.1f %.1fV%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"4.5\"/></g>",
                    level,
                    BreakdownSections.withInterval(rate),
                    x(level),
                    y(rate.low()),
                    y(rate.high()),
                    x(level),
                    y(rate.rate()));
        }
    }

    private double x(double level) {
        double place = (level - levels.getFirst()) / (levels.getLast() - levels.getFirst());
        return LEFT + MARGIN + place * (RIGHT - LEFT - 2 * MARGIN);
    }

    private static double y(double rate) {
        return BOTTOM - rate * (BOTTOM - TOP);
    }
}
