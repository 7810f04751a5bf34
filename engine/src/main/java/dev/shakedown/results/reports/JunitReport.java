package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.stream.Collectors;

/** JUnit XML for a CI server: a test suite for each model, and a test case for each trial. */
final class JunitReport {
    private static final int LONGEST_MESSAGE = 300;
    private static final int LONGEST_DETAIL = 2_000;

    private final StoredSweep sweep;
    private final ReportParts parts;
    private final LevelResults levels;
    private final MarkupWriter xml;

    /** The models whose suites have not been closed, in the order of the trials. The first one's is open. */
    private final Deque<ModelStanding> remaining;

    private JunitReport(ReportParts parts, SweepSummary summary, PrintWriter out) {
        this.parts = parts;
        sweep = summary.sweep();
        levels = LevelResults.of(summary);
        xml = new MarkupWriter(out);
        remaining = summary.standings().stream()
                .sorted(Comparator.comparingInt(ModelStanding::position))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    static void write(SweepStore store, ReportParts parts, SweepSummary summary, PrintWriter out)
            throws InterruptedException {
        new JunitReport(parts, summary, out).write(store);
    }

    private void write(SweepStore store) throws InterruptedException {
        TrialCounts total = remaining.stream()
                .map(standing -> standing.tasks().total())
                .reduce(TrialCounts.NONE, (sum, more) -> sum.plus(more, 1));
        xml.line("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        xml.line(
                "<testsuites name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\">",
                ReportOverview.title(sweep), total.ended(), total.failed(), total.errors(), total.skipped());
        open(remaining.getFirst());
        store.trials().forEach(sweep, trial -> {
            closeUpTo(trial.key().model());
            testCase(trial);
        });
        closeUpTo(sweep.models().size());
        xml.line("</testsuites>");
    }

    private void closeUpTo(int model) {
        while (!remaining.isEmpty() && remaining.getFirst().position() < model) {
            remaining.removeFirst();
            xml.line("  </testsuite>");
            if (!remaining.isEmpty()) {
                open(remaining.getFirst());
            }
        }
    }

    private void open(ModelStanding standing) {
        TrialCounts counts = standing.tasks().total();
        xml.line(
                "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" timestamp=\"%s\">",
                ModelSections.name(standing),
                counts.ended(),
                counts.failed(),
                counts.errors(),
                counts.skipped(),
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        sweep.createdAt().truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC)));
        xml.line("    <properties>");
        property("sweep", sweep.id());
        property("status", Texts.label(sweep.status()));
        parts.target(sweep).ifPresent(target -> property("target", target.name()));
        property("not_run", String.valueOf(standing.notRun()));
        property("reviewed", String.valueOf(standing.reviews().trials()));
        property("pass_rate", DisplayValues.rate(standing.passRate().rate()));
        property("ci95", ModelSections.interval(standing.passRate()));
        levels.models().stream()
                .filter(model -> model.standing().position() == standing.position())
                .forEach(this::levelProperties);
        xml.line("    </properties>");
    }

    private void levelProperties(LevelResults.Model model) {
        for (int index = 0; index < model.rates().size(); index++) {
            String level = "level_" + levels.levels().get(index).number();
            property(
                    level + "_pass_rate",
                    DisplayValues.rate(model.rates().get(index).rate()));
            property(level + "_ci95", ModelSections.interval(model.rates().get(index)));
        }
        HalfPassLevel half = model.halfPass();
        if (half != null) {
            property("half_pass_level", LevelSections.figure(half));
            property("half_pass_ci95", LevelSections.interval(half));
        }
    }

    private void property(String name, String value) {
        xml.line("      <property name=\"%s\" value=\"%s\"/>", name, value);
    }

    private void testCase(StoredTrial trial) {
        xml.add(
                "    <testcase classname=\"%s.%s\" name=\"%s\" time=\"%.3f\"",
                sweep.models().get(trial.key().model()).name(),
                trial.suite(),
                TrialName.of(sweep, trial),
                trial.elapsed().toMillis() / 1000.0);
        Failure failure = trial.outcome().failure();
        if (failure == null) {
            xml.line("/>");
            return;
        }
        String message = DisplayValues.line(Texts.abridge(failure.reason(), LONGEST_MESSAGE));
        xml.line(">");
        if (failure.status() == TrialStatus.SKIPPED) {
            xml.line("      <skipped message=\"%s\"/>", message);
        } else {
            String element = failure.status() == TrialStatus.FAILED ? "failure" : "error";
            xml.line(
                    "      <%s type=\"%s\" message=\"%s\">%s</%s>",
                    element, Texts.label(failure.cause()), message, details(trial.outcome()), element);
        }
        xml.line("    </testcase>");
    }

    private static String details(TrialOutcome outcome) {
        return DisplayValues.outcome(outcome)
                + outcome.checks().stream()
                        .filter(check -> !Boolean.TRUE.equals(check.verdict().passed()))
                        .map(check -> "\n- " + check.name() + ": "
                                + Texts.abridge(check.verdict().detail(), LONGEST_DETAIL))
                        .collect(Collectors.joining());
    }
}
