package dev.shakedown.report;

import dev.shakedown.analysis.Comparison;
import dev.shakedown.analysis.Difference;
import dev.shakedown.analysis.ErrorLimit;
import dev.shakedown.analysis.Interval;
import dev.shakedown.analysis.Matchup;
import dev.shakedown.analysis.PassRate;
import dev.shakedown.analysis.Side;
import dev.shakedown.analysis.TaskPair;
import dev.shakedown.store.Counts;
import dev.shakedown.support.Json;
import dev.shakedown.support.Texts;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A comparison for programs. Its fields are a contract: they are only ever added to. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static ObjectNode of(Comparison comparison) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("max_error_rate", comparison.errors().share());
        comparison.warnings().forEach(json.putArray("warnings")::add);
        ArrayNode pairs = json.putArray("pairs");
        comparison.pairs().forEach(pair -> describe(pair, pairs.addObject()));
        return json;
    }

    private static void describe(Comparison.Pair pair, ObjectNode json) {
        Matchup matchup = pair.matchup();
        Difference difference = matchup.difference();
        Interval interval = difference == null ? new Interval(-1, 1) : difference.interval();
        describe(matchup.baseline(), json.putObject("baseline"));
        describe(matchup.candidate(), json.putObject("candidate"));
        json.put("tasks", matchup.tasks())
                .put("difference", difference == null ? null : difference.mean())
                .putPOJO("ci95", List.of(interval.low(), interval.high()))
                .put("p_value", difference == null || pair.adjustedP() == null ? null : difference.pValue())
                .put("p_adjusted", pair.adjustedP())
                .put("p_other_tasks", difference == null || pair.adjustedP() == null ? null : difference.pValueBeyond())
                .put("verdict", Texts.label(pair.verdict()))
                .put("reason", pair.reason())
                .put("tasks_better", matchup.gains().count())
                .put("tasks_worse", matchup.losses().count());
        ArrayNode flipped = json.putArray("flipped");
        for (Matchup.Flips flips : List.of(matchup.losses(), matchup.gains())) {
            for (TaskPair flip : flips.largest()) {
                ObjectNode task = flipped.addObject().put("suite", flip.suite()).put("task", flip.task());
                describe(flip.baseline(), task.putObject("baseline"));
                describe(flip.candidate(), task.putObject("candidate"));
            }
        }
    }

    private static void describe(Side side, ObjectNode json) {
        PassRate rate = side.passRate();
        json.put("sweep", side.entrant().sweep().id())
                .put("model", side.entrant().model().name())
                .put("scripted", side.entrant().model().scripted())
                .put("pass_rate", rate.rate())
                .putPOJO("ci95", List.of(rate.low(), rate.high()))
                .put("error_rate", ErrorLimit.rate(side.total()))
                .put("skipped", side.total().skipped())
                .put("not_run", side.notRun());
    }

    private static void describe(Counts counts, ObjectNode json) {
        json.put("passed", counts.passed()).put("graded", counts.graded());
    }
}
