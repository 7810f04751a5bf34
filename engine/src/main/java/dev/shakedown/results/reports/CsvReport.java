package dev.shakedown.results.reports;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.results.statistics.TaskResults;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialStatus;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Results for a spreadsheet: a row for each trial, or for each model in a breakdown. Columns are only ever added to. */
final class CsvReport {
    private static final String COUNTS = "model scripted passed failed errors skipped pass_rate";
    private static final String TRIAL = """
            sweep suite task tags model scripted target repeat status blame cause reason first_try stage turns \
            input_tokens output_tokens cost_usd model_ms elapsed_ms answer""";
    private static final String MODEL = COUNTS + """
             ci95_low ci95_high first_try_rate range_low range_high k pass_at_k pass_hat_k turns \
            input_tokens output_tokens latency_p50_ms latency_p95_ms cost_usd cost_per_pass_usd""";
    private static final String HALF_PASS = "half_pass_kind half_pass_level half_pass_low half_pass_high";

    private final SweepSummary summary;
    private final StoredSweep sweep;
    private final CsvWriter csv;
    private final List<String> scores;

    private CsvReport(SweepSummary summary, CsvWriter csv) {
        this.summary = summary;
        this.sweep = summary.sweep();
        this.csv = csv;
        this.scores = summary.scoreNames();
    }

    /** @param by null for trials */
    static void write(
            SweepStore store, ReportParts parts, SweepSummary summary, @Nullable BreakdownKind by, PrintWriter out)
            throws InterruptedException {
        try (CsvWriter csv = new CsvWriter(out)) {
            CsvReport report = new CsvReport(summary, csv);
            switch (by) {
                case null -> report.trials(store, parts);
                case MODEL -> report.models();
                case SUITE -> report.parts("suite", summary.suites());
                case TAG -> report.parts("tag", summary.tags());
                case TASK -> report.tasks(store);
                case LEVEL -> report.levels();
            }
        }
    }

    private void trials(SweepStore store, ReportParts parts) throws InterruptedException {
        headings(TRIAL, scores);
        store.trials().forEach(sweep, trial -> trial(trial, parts.targetName(sweep, trial)));
    }

    private void trial(StoredTrial trial, @Nullable String target) {
        StoredModel model = sweep.models().get(trial.key().model());
        TrialStatus status = trial.outcome().status();
        Failure failure = trial.outcome().failure();
        Submission submission = trial.submission();
        TrialUsage effort = trial.effort();
        csv.add(sweep.id(), trial.suite(), trial.task(), String.join(", ", trial.tags()));
        csv.add(model.name(), model.scripted(), target);
        csv.add(trial.key().repeat(), status);
        if (failure == null) {
            csv.add(null, null, null);
        } else {
            csv.add(failure.blame(), failure.cause(), failure.reason());
        }
        csv.add(trial.passedFirstTry(), submission == null ? null : submission.stage());
        csv.add(effort.turns(), effort.usage().inputTokens(), effort.usage().outputTokens(), effort.cost());
        csv.add(
                effort.modelTime().toMillis(),
                trial.elapsed().toMillis(),
                submission == null ? null : submission.answer());
        addScores(trial.outcome().scores());
        csv.endRow();
    }

    private void models() {
        List<LevelResults.Model> levelled = LevelResults.of(summary).models();
        names(MODEL, scores);
        scores.forEach(name -> csv.add("score_when_passed:" + name));
        if (!levelled.isEmpty()) {
            names(HALF_PASS, List.of());
        }
        csv.endRow();
        int k = sweep.settings().repeats();
        for (ModelStanding standing : summary.standings()) {
            TaskResults tasks = standing.tasks();
            ResultTotals.Latency latency = standing.latency();
            results(standing.model(), tasks.total(), standing.passRate());
            csv.add(tasks.firstTryRate(), tasks.range().low(), tasks.range().high());
            csv.add(k, tasks.passAt(k), tasks.passHat(k));
            csv.add(
                    standing.turns(),
                    standing.usage().inputTokens(),
                    standing.usage().outputTokens());
            csv.add(latency == null ? null : latency.p50(), latency == null ? null : latency.p95());
            csv.add(standing.cost(), standing.costPerPass());
            Map<String, Double> means = new LinkedHashMap<>();
            standing.scores().forEach(score -> means.put(score.name(), score.value()));
            addScores(means);
            addScores(standing.scoresWhenPassed());
            levelled.stream()
                    .filter(model -> model.standing().position() == standing.position())
                    .forEach(model -> halfPass(model.halfPass()));
            csv.endRow();
        }
    }

    private void levels() {
        headings("level tasks " + COUNTS + " ci95_low ci95_high " + HALF_PASS, List.of());
        LevelResults results = LevelResults.of(summary);
        for (LevelResults.Level level : results.levels()) {
            for (int rank = 0; rank < results.models().size(); rank++) {
                LevelResults.Model model = results.models().get(rank);
                csv.add(level.number(), level.results().tasks());
                results(model.standing().model(), level.results().models().get(rank));
                halfPass(model.halfPass());
                csv.endRow();
            }
        }
    }

    private void halfPass(@Nullable HalfPassLevel half) {
        if (half == null) {
            csv.add(null, null, null, null);
        } else {
            csv.add(half.kind(), half.estimate(), half.low(), half.high());
        }
    }

    private void parts(String kind, List<SweepSummary.Part> parts) {
        headings(kind + " tasks " + COUNTS + " ci95_low ci95_high", List.of());
        for (SweepSummary.Part part : parts) {
            for (int rank = 0; rank < part.models().size(); rank++) {
                csv.add(part.name(), part.tasks());
                results(summary.standings().get(rank).model(), part.models().get(rank));
                csv.endRow();
            }
        }
    }

    private void tasks(SweepStore store) throws InterruptedException {
        headings("suite task tags " + COUNTS, List.of());
        TaskGrid.forEach(store, sweep, row -> {
            for (int model = 0; model < row.models().size(); model++) {
                TrialCounts counts = row.models().get(model);
                csv.add(
                        row.task().suite(),
                        row.task().id(),
                        String.join(", ", row.task().tags()));
                counts(sweep.models().get(model), counts, counts.share());
                csv.endRow();
            }
        });
    }

    private void results(StoredModel model, TaskResults results) {
        results(model, results.total(), results.passRate());
    }

    private void results(StoredModel model, TrialCounts total, PassRate rate) {
        counts(model, total, rate.rate());
        csv.add(rate.low(), rate.high());
    }

    private void counts(StoredModel model, TrialCounts counts, @Nullable Double rate) {
        csv.add(model.name(), model.scripted());
        csv.add(counts.passed(), counts.failed(), counts.errors(), counts.skipped(), rate);
    }

    private void headings(String names, List<String> scoreNames) {
        names(names, scoreNames);
        csv.endRow();
    }

    private void names(String names, List<String> scoreNames) {
        csv.add((Object[]) names.split(" ", -1));
        scoreNames.forEach(name -> csv.add("score:" + name));
    }

    private void addScores(Map<String, Double> values) {
        scores.forEach(name -> csv.add(values.get(name)));
    }
}
