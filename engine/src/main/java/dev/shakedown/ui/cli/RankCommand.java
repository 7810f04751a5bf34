package dev.shakedown.ui.cli;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.JudgeChoice;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.results.ranking.ComparativeJudge;
import dev.shakedown.results.ranking.ComparedTrials;
import dev.shakedown.results.ranking.SweepRankings;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rank", description = "Have a judge rank the models' work on each task, at one paid call a task.")
final class RankCommand {
    enum Format {
        TABLE,
        JSON
    }

    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Option(
            names = {"--tasks", "--task"},
            arity = "1..*",
            split = ",",
            paramLabel = "ID",
            description = "Only these tasks.")
    private List<String> tasks = new ArrayList<>();

    @Option(names = "--models", arity = "1..*", split = ",", paramLabel = "NAME", description = "Only these models.")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "Rank each task's first N repeats (default: 1).")
    private int repeats = 1;

    @Option(names = "--judge", paramLabel = "NAME", description = "Default: 'judge' in the configuration.")
    private @Nullable String judgeName;

    @Option(
            names = "--budget",
            paramLabel = "USD",
            converter = DollarAmount.class,
            description = "A cap on what the judge's calls cost (default: what is left of the sweep's budget).")
    private @Nullable BigDecimal budget;

    @Option(names = "--format", paramLabel = "table|json", description = "Default: table.")
    private Format format = Format.TABLE;

    @Option(names = "--dry-run", description = "Say what it would cost, and call nothing.")
    private boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before spending money.")
    private boolean yes;

    int run(Terminal terminal, SweepStore store, Contestants contestants) throws InterruptedException {

        StoredSweep sweep = sweepArgument.find(store);
        BitSet chosenModels = chooseModels(sweep);
        BitSet chosenTasks = chooseTasks(sweep, store.sweeps().taskNames(sweep));
        List<ComparedTrials> groups = ComparedTrials.among(
                store,
                sweep,
                key -> key.repeat() <= repeats && chosenModels.get(key.model()) && chosenTasks.get(key.task()));
        if (groups.isEmpty()) {
            throw new UserError("there is nothing to rank: no task has a passed or failed trial of two models");
        }
        ComparativeJudge judge =
                new ComparativeJudge(store, sweep, JudgeChoice.forRanking(contestants, judgeName, sweep, chosenModels));
        ComparativeJudge.Quote quote = judge.quote(groups);
        if ((budget != null || sweep.settings().budget() != null) && quote.most() == null) {
            throw new UserError((budget == null ? "the sweep's budget" : "--budget")
                    + " needs the judge's price and params.max_tokens in the configuration");
        }
        String price = Texts.count(groups.size(), "call") + " to "
                + judge.judge().name() + ". Estimate: " + DisplayValues.money(quote.likely()) + "; high estimate: "
                + DisplayValues.money(quote.most()) + ".";
        if (dryRun) {
            terminal.out().println(DisplayValues.line(price));
            return ExitCode.OK;
        }
        terminal.say(price);
        boolean free = quote.likely() != null && quote.likely().signum() == 0;
        if (!yes && !free && !CostPreview.confirmed(terminal.invocation())) {
            return ExitCode.INTERRUPTED;
        }
        SweepRankings rankings = judge.rank(groups, budget);
        switch (format) {
            case TABLE -> rankings.printTable(terminal.out());
            case JSON -> rankings.printJson(terminal.out());
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return rankings.isComplete() ? ExitCode.OK : ExitCode.INCOMPLETE;
    }

    private BitSet chooseModels(StoredSweep sweep) {
        BitSet chosen = new BitSet();
        chosen.set(0, sweep.models().size(), models.isEmpty());
        models.forEach(name -> chosen.set(ComparedModel.of(sweep, name).position()));
        return chosen;
    }

    private BitSet chooseTasks(StoredSweep sweep, List<SweepTable.TaskName> names) {
        BitSet chosen = new BitSet();
        chosen.set(0, names.size(), tasks.isEmpty());
        for (String name : tasks) {
            List<TrialKey> found = TrialName.find(name, sweep, names);
            if (found.isEmpty()) {
                throw new UserError("sweep " + sweep.id() + " has no task '" + name + "'"
                        + Texts.suggest(
                                name,
                                names.stream().map(SweepTable.TaskName::id).toList()));
            }
            found.forEach(key -> chosen.set(key.task()));
        }
        return chosen;
    }
}
