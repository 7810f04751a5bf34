package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.LazyStore;
import dev.shakedown.app.SuiteFinder;
import dev.shakedown.engine.model.TokenPrice;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.results.statistics.ModelRate;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List suites, tasks, models or sweeps.")
final class ListCommand {
    private static final int LONGEST_PROMPT = 70;

    enum What {
        SUITES,
        TASKS,
        MODELS,
        SWEEPS
    }

    @Parameters(index = "0", paramLabel = "suites|tasks|models|sweeps", description = "What to list.")
    private What what = What.SUITES;

    @Parameters(
            index = "1..*",
            paramLabel = "SUITE|PATH",
            description = "For suites and tasks: these, and not the shipped ones.")
    private List<String> references = new ArrayList<>();

    int run(Terminal terminal, LazyStore store, Supplier<SuiteFinder> suites, Contestants contestants)
            throws InterruptedException {
        TextTable table = switch (what) {
            case SUITES -> suites(read(suites.get()));
            case TASKS -> tasks(read(suites.get()));
            case MODELS -> models(contestants);
            case SWEEPS -> sweeps(store.get());
        };
        table.print(terminal.out());
        return ExitCode.OK;
    }

    private List<Suite> read(SuiteFinder suites) {
        return suites.read(references.isEmpty() ? suites.takeShipped() : suites.take(references));
    }

    private static TextTable suites(List<Suite> suites) {
        TextTable table = new TextTable().left("Suite").right("Tasks").left("Description");
        suites.forEach(suite ->
                table.add(suite.name(), DisplayValues.number(suite.tasks().size()), suite.description()));
        return table;
    }

    private static TextTable tasks(List<Suite> suites) {
        TextTable table = new TextTable().left("Suite", "Task", "Tags", "Prompt");
        for (Suite suite : suites) {
            for (Task task : suite.tasks()) {
                String prompt = DisplayValues.line(task.prompt());
                boolean fits = prompt.codePointCount(0, prompt.length()) <= LONGEST_PROMPT;
                table.add(
                        suite.name(),
                        task.id(),
                        String.join(",", task.tags()),
                        fits ? prompt : prompt.substring(0, prompt.offsetByCodePoints(0, LONGEST_PROMPT - 3)) + "...");
            }
        }
        return table;
    }

    private static TextTable models(Contestants models) {
        TextTable table = new TextTable().left("Model", "Provider", "Id", "USD per million tokens");
        models.configured()
                .forEach(model -> table.add(model.name(), model.provider(), model.id(), price(model.price())));
        models.recordings().forEach((name, file) -> table.add(name, "(recorded)", file.toString(), "free"));
        models.agents().forEach((name, place) -> table.add(name, "(agent)", place, "unknown"));
        ScriptedModels.ALL.forEach(scripted -> table.add(scripted.name(), "(scripted)", "-", "free"));
        return table;
    }

    private static String price(@Nullable TokenPrice price) {
        return price == null
                ? "unknown"
                : price.input().toPlainString() + " in, " + price.output().toPlainString() + " out";
    }

    private static TextTable sweeps(SweepStore store) throws InterruptedException {
        TextTable table = new TextTable()
                .left("Sweep", "Name", "Started", "Status")
                .right("Results", "Trials")
                .left("Models and pass rates");
        for (StoredSweep sweep : store.sweeps().list()) {
            table.add(
                    sweep.id(),
                    requireNonNullElse(sweep.name(), "-"),
                    DisplayValues.time(sweep.createdAt()),
                    Texts.label(sweep.status()),
                    DisplayValues.number(
                            sweep.status() == StoredSweep.State.FINISHED
                                            && sweep.settings().untilDecided() == null
                                    ? sweep.trials()
                                    : store.totals().count(sweep).results()),
                    DisplayValues.number(sweep.trials()),
                    ModelRate.of(store, sweep).stream()
                            .map(each -> DisplayValues.model(
                                            each.model().name(), each.model().scripted()) + " "
                                    + DisplayValues.rate(each.passRate().rate()))
                            .collect(Collectors.joining(", ")));
        }
        return table;
    }
}
