package dev.shakedown.results.history;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ComparisonPairs;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SettingDifferences;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskResults;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How each model has done on one suite, sweep by sweep.
 *
 * @param file the question file that it is; null for a folder
 * @param otherFiles those of the same name that share no question with it, whose sweeps are left out
 * @param sweeps how many it covers
 * @param earlierSweeps how many older ones it leaves out
 * @param models by name
 */
public record SuiteHistory(
        String suite,
        @Nullable String file,
        List<String> otherFiles,
        int sweeps,
        int earlierSweeps,
        List<ModelRecord> models,
        TaskPatterns tasks) {
    public static final int USUAL_SWEEPS = 20;

    /** @param entries the oldest first */
    public record ModelRecord(StoredModel model, List<Entry> entries) {}

    /**
     * A model in one sweep, on this suite's tasks alone.
     *
     * @param cost in USD; null if it is unknown
     * @param change against its last earlier sweep that was graded in full, or else its last; null for its first
     * @param otherSettings what else differs from that sweep, in sentences
     */
    public record Entry(
            ComparedModel side,
            long tasksGraded,
            PassRate passRate,
            @Nullable BigDecimal cost,
            Comparison.@Nullable Pair change,
            List<String> otherSettings) {
        public boolean isRealChange() {
            return change != null
                    && (change.verdict() == Comparison.Verdict.BETTER || change.verdict() == Comparison.Verdict.WORSE);
        }
    }

    private record Result(
            ComparedModel side,
            TaskResults tasks,
            PassRate passRate,
            @Nullable BigDecimal cost) {
        boolean isWhole() {
            long planned = side.sweep().status() == StoredSweep.State.FINISHED
                    ? 0
                    : (long) side.sweep().tasks() * side.sweep().settings().repeats();
            return ErrorLimit.DEFAULT
                    .objection(
                            tasks.total(), Math.max(0, planned - tasks.total().ended()))
                    .isEmpty();
        }
    }

    /**
     * @param reference a suite's name, or that of its file
     * @param file which of several question files of that name; null for the one that ran last
     * @param models none for all
     * @param last the most sweeps to cover
     * @throws UserError if no sweep has the suite, or one of the models
     */
    public static SuiteHistory of(
            SweepStore store, String reference, @Nullable String file, List<String> models, int last)
            throws InterruptedException {
        String suite = suiteNamed(reference, store.directory().suiteNames());
        SuiteSweeps found = SuiteSweeps.of(store.directory(), suite, file);
        List<StoredSweep> all = withModels(found.sweeps(), models, suite);
        List<StoredSweep> sweeps = all.subList(Math.max(0, all.size() - last), all.size());
        Map<String, List<Result>> results = new TreeMap<>();
        for (StoredSweep sweep : sweeps) {
            for (Result result : results(store, sweep, suite)) {
                String name = result.side().model().name();
                if (models.isEmpty() || models.contains(name)) {
                    results.computeIfAbsent(name, unused -> new ArrayList<>()).add(result);
                }
            }
        }
        List<List<Result>> series = List.copyOf(results.values());
        List<List<Comparison.Pair>> changes = Comparison.inFamilies(
                store, series.stream().map(SuiteHistory::steps).toList(), suite);
        List<ModelRecord> records = IntStream.range(0, series.size())
                .mapToObj(model -> describe(series.get(model), changes.get(model)))
                .toList();
        return new SuiteHistory(
                suite,
                found.file(),
                found.otherFiles(),
                sweeps.size(),
                all.size() - sweeps.size(),
                records,
                TaskPatterns.of(store, suite, sweeps, records));
    }

    private static String suiteNamed(String reference, List<String> known) {
        return Stream.of(reference, reference.replaceFirst("\\.\\w+$", ""))
                .filter(known::contains)
                .findFirst()
                .orElseThrow(() -> new UserError(
                        "no sweep has run the suite '" + reference + "'" + Texts.suggest(reference, known)));
    }

    private static List<StoredSweep> withModels(List<StoredSweep> sweeps, List<String> models, String suite) {
        Set<String> known = sweeps.stream()
                .flatMap(sweep -> sweep.models().stream())
                .map(StoredModel::name)
                .collect(Collectors.toSet());
        for (String model : models) {
            if (!known.contains(model)) {
                throw new UserError(
                        "no sweep of '" + suite + "' has the model '" + model + "'" + Texts.suggest(model, known));
            }
        }
        return sweeps.stream()
                .filter(sweep -> models.isEmpty()
                        || sweep.models().stream().map(StoredModel::name).anyMatch(models::contains))
                .toList();
    }

    /** The ledger is kept by model, so a suite that shared its sweep costs what its trials did. */
    private static List<Result> results(SweepStore store, StoredSweep sweep, String suite) throws InterruptedException {
        SweepSummary summary = SweepSummary.of(store, sweep);
        List<SweepSummary.Part> suites = summary.suites();
        SweepSummary.Part part = suites.stream()
                .filter(each -> each.name().equals(suite))
                .findFirst()
                .orElse(null);
        if (part == null) {
            return List.of();
        }
        boolean alone = suites.size() == 1;
        Map<Integer, BigDecimal> costs = alone ? Map.of() : store.taskTotals().costs(sweep, suite);
        List<Result> results = new ArrayList<>();
        for (ModelStanding standing : summary.standings()) {
            TaskResults tasks = part.models().get(results.size());
            results.add(new Result(
                    new ComparedModel(sweep, standing.position()),
                    tasks,
                    alone ? standing.passRate() : tasks.passRate(),
                    alone ? standing.cost() : costs.get(standing.position())));
        }
        return results;
    }

    private static List<ComparisonPairs> steps(List<Result> series) {
        return IntStream.range(1, series.size())
                .mapToObj(index -> new ComparisonPairs(
                        series.subList(0, index).reversed().stream()
                                .filter(Result::isWhole)
                                .findFirst()
                                .orElse(series.get(index - 1))
                                .side(),
                        series.get(index).side()))
                .toList();
    }

    private static ModelRecord describe(List<Result> series, List<Comparison.Pair> changes) {
        List<Entry> entries = new ArrayList<>();
        for (Result result : series) {
            Comparison.Pair change = entries.isEmpty() ? null : changes.get(entries.size() - 1);
            entries.add(new Entry(
                    result.side(),
                    result.tasks().tasksGraded(1),
                    result.passRate(),
                    result.cost(),
                    change,
                    change == null
                            ? List.of()
                            : SettingDifferences.of(new ComparisonPairs(
                                    change.results().baseline().compared(), result.side()))));
        }
        return new ModelRecord(series.getLast().side().model(), entries);
    }
}
