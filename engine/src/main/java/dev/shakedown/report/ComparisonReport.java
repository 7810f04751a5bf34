package dev.shakedown.report;

import dev.shakedown.analysis.Comparison;
import dev.shakedown.analysis.Difference;
import dev.shakedown.analysis.Entrant;
import dev.shakedown.analysis.Matchup;
import dev.shakedown.analysis.Side;
import dev.shakedown.support.Texts;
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
        out.println(method(comparison.pairs().size()));
        TableReport.print(reasons(comparison.pairs()), out);
        if (comparison.pairs().size() > MOST_DETAILED) {
            out.println();
            out.println("For the tasks that flipped, name a pair with --models, or add --format markdown.");
        } else {
            comparison.pairs().forEach(pair -> TableReport.print(flips(pair.matchup()), out));
        }
    }

    public static void markdown(Comparison comparison, PrintWriter out) {
        Markdown markdown = new Markdown(out);
        markdown.title("Comparison");
        markdown.list(comparison.warnings().stream()
                .map(warning -> "Warning: " + warning)
                .toList());
        markdown.section(new Section("Verdicts", method(comparison.pairs().size()), verdicts(comparison.pairs())));
        markdown.list(reasons(comparison.pairs()));
        comparison.pairs().forEach(pair -> markdown.section(flips(pair.matchup())));
    }

    /** "small against large". */
    public static String names(Matchup matchup) {
        return name(matchup, matchup.candidate()) + " against " + name(matchup, matchup.baseline());
    }

    static String verdict(Comparison.Pair pair) {
        return Texts.label(pair.verdict()).replace('_', ' ');
    }

    static String interval(@Nullable Difference difference) {
        return difference == null
                ? "-"
                : Display.points(difference.interval().low()) + " to "
                        + Display.points(difference.interval().high());
    }

    static String pValue(@Nullable Double p) {
        if (p == null) {
            return "-";
        }
        return p < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", p);
    }

    static String method(int pairs) {
        return "Paired by task. Differences are in points; p is from a permutation test of each task's trials"
                + (pairs > 1 ? ", corrected for the number of pairs (Holm)" : "")
                + ", and a verdict needs 0.05 or less.";
    }

    private static Table verdicts(List<Comparison.Pair> pairs) {
        Table table = new Table(
                "Candidate", ">Rate", "Baseline", ">Rate", ">Tasks", ">Difference", ">95% interval", ">p", "Verdict");
        for (Comparison.Pair pair : pairs) {
            Matchup matchup = pair.matchup();
            Difference difference = matchup.difference();
            table.add(
                    name(matchup, matchup.candidate()),
                    Display.rate(matchup.candidate().passRate().rate()),
                    name(matchup, matchup.baseline()),
                    Display.rate(matchup.baseline().passRate().rate()),
                    Display.number(matchup.tasks()),
                    difference == null ? "-" : Display.points(difference.mean()),
                    interval(difference),
                    pValue(pair.adjustedP()),
                    verdict(pair));
        }
        return table;
    }

    static List<String> reasons(List<Comparison.Pair> pairs) {
        return pairs.stream()
                .filter(pair -> pair.reason() != null)
                .map(pair -> names(pair.matchup()) + ": " + pair.reason())
                .toList();
    }

    private static Section flips(Matchup matchup) {
        Table table = new Table("Suite", "Task", ">Baseline", ">Candidate", ">Difference");
        for (Matchup.Flips flips : List.of(matchup.losses(), matchup.gains())) {
            flips.largest().stream()
                    .limit(MOST_FLIPS)
                    .forEach(flip -> table.add(
                            flip.suite(),
                            flip.task(),
                            Breakdowns.cell(flip.baseline()),
                            Breakdowns.cell(flip.candidate()),
                            Display.points(flip.difference())));
        }
        boolean cut = Math.max(matchup.losses().count(), matchup.gains().count()) > MOST_FLIPS;
        return new Section(
                "Tasks that flipped, " + names(matchup),
                "Worse on " + Display.number(matchup.losses().count()) + " and better on "
                        + Display.number(matchup.gains().count())
                        + (cut ? "; up to " + MOST_FLIPS + " of each are shown." : "."),
                table);
    }

    /** With its sweep, where the two sides have different ones. */
    private static String name(Matchup matchup, Side side) {
        Entrant entrant = side.entrant();
        boolean oneSweep = matchup.baseline().entrant().sweep().number()
                == matchup.candidate().entrant().sweep().number();
        return Display.model(
                oneSweep ? entrant.model().name() : entrant.fullName(),
                entrant.model().scripted());
    }
}
