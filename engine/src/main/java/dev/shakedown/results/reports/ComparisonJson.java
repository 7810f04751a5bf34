package dev.shakedown.results.reports;

import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.PairedResults;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.RateDifference;
import dev.shakedown.results.statistics.SideResult;
import dev.shakedown.results.statistics.TaskPair;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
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
        PairedResults paired = pair.matchup();
        RateDifference difference = paired.difference();
        ConfidenceInterval interval = difference == null ? new ConfidenceInterval(-1, 1) : difference.interval();
        describe(paired.baseline(), json.putObject("baseline"));
        describe(paired.candidate(), json.putObject("candidate"));
        json.put("tasks", paired.tasks())
                .put("difference", difference == null ? null : difference.mean())
                .putPOJO("ci95", List.of(interval.low(), interval.high()))
                .put("p_value", difference == null || pair.adjustedP() == null ? null : difference.pValue())
                .put("p_adjusted", pair.adjustedP())
                .put("p_other_tasks", difference == null || pair.adjustedP() == null ? null : difference.pValueBeyond())
                .put("verdict", Texts.label(pair.verdict()))
                .put("reason", pair.reason())
                .put("tasks_better", paired.gains().count())
                .put("tasks_worse", paired.losses().count());
        ArrayNode flipped = json.putArray("flipped");
        for (PairedResults.Flips flips : List.of(paired.losses(), paired.gains())) {
            for (TaskPair flip : flips.largest()) {
                ObjectNode task = flipped.addObject().put("suite", flip.suite()).put("task", flip.task());
                describe(flip.baseline(), task.putObject("baseline"));
                describe(flip.candidate(), task.putObject("candidate"));
            }
        }
    }

    private static void describe(SideResult side, ObjectNode json) {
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

    private static void describe(TrialCounts counts, ObjectNode json) {
        json.put("passed", counts.passed()).put("graded", counts.graded());
    }
}
