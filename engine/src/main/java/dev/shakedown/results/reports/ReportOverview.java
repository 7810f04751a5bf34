package dev.shakedown.results.reports;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sentences of a report: what was run, and what stands beside the scores. */
final class ReportOverview {
    private static final int LONGEST_EXAMPLE = 300;
    private static final int MOST_SKIP_REASONS = 20;

    private ReportOverview() {}

    static String title(StoredSweep sweep) {
        return "Sweep " + sweep.id() + (sweep.name() == null ? "" : " (" + sweep.name() + ")");
    }

    static String progress(SweepSummary summary) {
        StoredSweep sweep = summary.sweep();
        return Texts.label(sweep.status()) + ", " + DisplayValues.number(summary.results()) + " of "
                + Texts.count(sweep.trials(), "trial") + " (" + Texts.count(sweep.tasks(), "task") + ", "
                + Texts.count(sweep.settings().repeats(), "repeat")
                + (sweep.settings().rules().hints() ? ", with hints" : "") + ")";
    }

    /** What a reader must know before any number. */
    static List<String> conditions(ReportParts parts, StoredSweep sweep) {
        List<String> lines = new ArrayList<>();
        parts.target(sweep).ifPresent(target -> lines.add(target.sentence()));
        lines.addAll(parts.conditions(sweep));
        if (sweep.stopReason() != null) {
            lines.add("Not finished: " + sweep.stopReason());
        }
        StoredModel judge = sweep.settings().judge();
        if (judge != null) {
            lines.add("Judge: " + judge.name()
                    + (sweep.models().stream().anyMatch(sweep::judgedBy) ? ", which judged itself" : ""));
        }
        return lines;
    }

    /** What is decided, errors, what they leave open, skips, reviews, reused replies and lost calls. */
    static List<String> caveats(SweepSummary summary) {
        List<String> lines = new ArrayList<>(DecisionJson.sentences(summary));
        for (ModelStanding standing : summary.standings()) {
            String model = standing.model().name() + ": ";
            standing.countBy(group -> group.status() == TrialStatus.ERROR ? group.cause() : null)
                    .forEach((cause, trials) -> lines.add(model + errors(standing, cause, trials)));
            skips(standing).forEach(line -> lines.add(model + line));
            if (standing.count(TrialStatus.ERROR) > 0 && standing.passRate().rate() != null) {
                ConfidenceInterval range = standing.tasks().range();
                lines.add(model + "had its errors been graded, its pass rate would be between "
                        + DisplayValues.percent(range.low()) + " and " + DisplayValues.percent(range.high()));
            }
            if (standing.reviews().trials() > 0) {
                lines.add(model + Texts.count(standing.reviews().trials(), "trial")
                        + " reviewed by a person, who overruled the checks in "
                        + DisplayValues.number(standing.reviews().overruled()));
            }
            CallLedger.Account account = standing.account();
            String reused = summary.sweep().settings().reuse();
            if (reused != null && account.calls() + account.reused().replies() > 0) {
                lines.add(model + "reused "
                        + DisplayValues.number(account.reused().replies()) + " of the replies in sweep " + reused
                        + "; made " + Texts.count(account.calls(), "call") + " and spent "
                        + DisplayValues.money(standing.spent())
                        + ". Its cost includes the reused replies");
            }
            long lost = standing.account().lost();
            if (lost > 0) {
                lines.add(model + Texts.count(lost, "call") + " gave no usable reply and may have been billed");
            }
        }
        return lines;
    }

    private static List<String> skips(ModelStanding standing) {
        Map<String, Long> reasons = standing.skipReasons();
        List<String> lines = new ArrayList<>();
        reasons.entrySet().stream()
                .limit(MOST_SKIP_REASONS)
                .forEach(reason -> lines.add(ungraded(
                        Texts.count(reason.getValue(), "skipped trial"), FailureCause.UNSUPPORTED, reason.getKey())));
        if (reasons.size() > MOST_SKIP_REASONS) {
            lines.add(Texts.count(reasons.size() - MOST_SKIP_REASONS, "more reason")
                    + " for a skip; the JSON report has them all");
        }
        return lines;
    }

    private static String errors(ModelStanding standing, FailureCause cause, long trials) {
        ResultTotals.Group first = standing.groups().stream()
                .filter(group -> group.cause() == cause)
                .findFirst()
                .orElseThrow();
        return ungraded(Texts.count(trials, "error"), cause, String.valueOf(first.example()));
    }

    private static String ungraded(String trials, FailureCause cause, String reason) {
        return trials + " (" + Texts.label(cause.blame()) + ", " + Texts.label(cause) + "): "
                + Texts.abridge(reason, LONGEST_EXAMPLE);
    }
}
