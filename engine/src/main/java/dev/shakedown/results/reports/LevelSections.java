package dev.shakedown.results.reports;

import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.LevelResults;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tables of a sweep whose tasks have levels, and the words for a half-pass level in every format. */
final class LevelSections {
    static final String TITLE = "Half-pass level";
    static final String MEANING = "The level at which a model passes half the time. Higher is better.";

    private LevelSections() {}

    static List<ReportSection> of(LevelResults results) {
        return List.of(halfPass(results), rates(results));
    }

    static ReportSection rates(LevelResults results) {
        TextTable table =
                ModelSections.figures("Model", results.levels().stream().map(level -> "Level " + level.number()));
        for (LevelResults.Model model : results.models()) {
            table.add(Stream.concat(
                            Stream.of(ModelSections.name(model.standing())),
                            model.rates().stream().map(BreakdownSections::withInterval))
                    .toArray(String[]::new));
        }
        return new ReportSection("By level", "Pass rates, with their 95% intervals.", table);
    }

    static String figure(HalfPassLevel half) {
        return switch (half.kind()) {
            case ESTIMATED -> String.format(Locale.ROOT, "%.1f", half.level());
            case ABOVE -> String.format(Locale.ROOT, "above %.0f", half.level());
            case BELOW -> String.format(Locale.ROOT, "below %.0f", half.level());
            case NOT_FALLING, TOO_FEW_LEVELS -> "none";
        };
    }

    /** The interval, or why there is no figure. */
    static String interval(HalfPassLevel half) {
        return switch (half.kind()) {
            case NOT_FALLING -> "no clear fall with the level";
            case TOO_FEW_LEVELS -> "graded at fewer than two levels";
            case ESTIMATED, ABOVE, BELOW -> ends(half);
        };
    }

    private static String ends(HalfPassLevel half) {
        if (half.low() == null) {
            return half.high() == null ? "open at both ends" : String.format(Locale.ROOT, "%.1f or lower", half.high());
        }
        return half.high() == null
                ? String.format(Locale.ROOT, "%.1f or higher", half.low())
                : String.format(Locale.ROOT, "%.1f to %.1f", half.low(), half.high());
    }

    private static ReportSection halfPass(LevelResults results) {
        TextTable table = new TextTable().left("Model").right(TITLE).left("95% interval");
        for (LevelResults.Model model : results.models()) {
            HalfPassLevel half = model.halfPass();
            if (half != null) {
                table.add(ModelSections.name(model.standing()), figure(half), interval(half));
            }
        }
        return new ReportSection(TITLE, MEANING, table);
    }
}
