package dev.shakedown.results.reports;

import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.PairedResults;
import dev.shakedown.results.statistics.RateDifference;
import dev.shakedown.results.statistics.SideResult;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A comparison for people. */
public final class ComparisonReport {
    /** For each direction of each pair. */
    private static final int MOST_FLIPS = 15;

    /** With more pairs, their tasks would push the verdicts off a terminal's screen. */
    private static final int MOST_DETAILED = 3;

    private ComparisonReport() {}

    /** Without the warnings, which belong on standard error. */
    public static void table(Comparison comparison, PrintWriter out) {
        verdicts(comparison.pairs()).print(out);
        out.println();
        out.println(method(comparison.pairs()));
        TableReport.print(reasons(comparison.pairs()), out);
        if (comparison.pairs().size() > MOST_DETAILED) {
            out.println();
            out.println("For the tasks that flipped, name a pair with --models, or add --format markdown.");
        } else {
            comparison.pairs().forEach(pair -> TableReport.print(flips(pair.results()), out));
        }
    }

    public static void markdown(Comparison comparison, PrintWriter out) {
        MarkdownWriter markdown = new MarkdownWriter(out);
        markdown.title("Comparison");
        markdown.list(comparison.warnings().stream()
                .map(warning -> "Warning: " + warning)
                .toList());
        markdown.section(new ReportSection("Verdicts", method(comparison.pairs()), verdicts(comparison.pairs())));
        markdown.list(reasons(comparison.pairs()));
        comparison.pairs().forEach(pair -> markdown.section(flips(pair.results())));
    }

    /** "small against large". */
    public static String names(PairedResults paired) {
        return name(paired, paired.candidate()) + " against " + name(paired, paired.baseline());
    }

    static String verdict(Comparison.Pair pair) {
        return Texts.label(pair.verdict()).replace('_', ' ');
    }

    static String interval(@Nullable RateDifference difference) {
        return difference == null
                ? "-"
                : DisplayValues.points(difference.interval().low()) + " to "
                        + DisplayValues.points(difference.interval().high());
    }

    static String pValue(@Nullable Double p) {
        if (p == null) {
            return "-";
        }
        return p < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", p);
    }

    static String method(List<Comparison.Pair> pairs) {
        if (pairs.stream().anyMatch(pair -> pair.results().sequential())) {
            return "Paired by task, in the drawn order. Differences are in points; p and the interval are from a betting test that allows for stopping early. p is corrected for the number of pairs, and a verdict needs 0.05 or less.";
        }
        return "Paired by task. Differences are in points; p is from a permutation test of each task's trials"
                + (pairs.size() > 1 ? ", corrected for the number of pairs (Holm)" : "")
                + ", and a verdict needs 0.05 or less.";
    }

    private static TextTable verdicts(List<Comparison.Pair> pairs) {
        TextTable table = new TextTable()
                .left("Candidate")
                .right("Rate")
                .left("Baseline")
                .right("Rate", "Tasks", "Difference", "95% interval", "p")
                .left("Verdict");
        for (Comparison.Pair pair : pairs) {
            PairedResults paired = pair.results();
            RateDifference difference = paired.difference();
            table.add(
                    name(paired, paired.candidate()),
                    DisplayValues.rate(paired.candidate().passRate().rate()),
                    name(paired, paired.baseline()),
                    DisplayValues.rate(paired.baseline().passRate().rate()),
                    DisplayValues.number(paired.tasks()),
                    difference == null ? "-" : DisplayValues.points(difference.mean()),
                    interval(difference),
                    pValue(pair.adjustedP()),
                    verdict(pair));
        }
        return table;
    }

    static List<String> reasons(List<Comparison.Pair> pairs) {
        return pairs.stream()
                .filter(pair -> pair.reason() != null)
                .map(pair -> names(pair.results()) + ": " + pair.reason())
                .toList();
    }

    private static ReportSection flips(PairedResults paired) {
        TextTable table = new TextTable().left("Suite", "Task").right("Baseline", "Candidate", "Difference");
        for (PairedResults.Flips flips : List.of(paired.losses(), paired.gains())) {
            flips.largest().stream()
                    .limit(MOST_FLIPS)
                    .forEach(flip -> table.add(
                            flip.suite(),
                            flip.task(),
                            BreakdownSections.cell(flip.baseline()),
                            BreakdownSections.cell(flip.candidate()),
                            DisplayValues.points(flip.difference())));
        }
        boolean cut = Math.max(paired.losses().count(), paired.gains().count()) > MOST_FLIPS;
        return new ReportSection(
                "Tasks that flipped, " + names(paired),
                "Worse on " + DisplayValues.number(paired.losses().count()) + " and better on "
                        + DisplayValues.number(paired.gains().count())
                        + (cut ? "; up to " + MOST_FLIPS + " of each are shown." : "."),
                table);
    }

    /** With its sweep, where the two sides have different ones. */
    private static String name(PairedResults paired, SideResult side) {
        ComparedModel model = side.compared();
        boolean oneSweep = paired.baseline().compared().sweep().number()
                == paired.candidate().compared().sweep().number();
        return DisplayValues.model(
                oneSweep ? model.model().name() : model.fullName(),
                model.model().scripted());
    }
}
