package dev.shakedown.cli;

import dev.shakedown.analysis.Entrant;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.UserError;
import dev.shakedown.ranking.ComparativeJudge;
import dev.shakedown.ranking.Contest;
import dev.shakedown.ranking.Rankings;
import dev.shakedown.report.Display;
import dev.shakedown.report.TrialName;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.Sweeps;
import dev.shakedown.support.Texts;
import dev.shakedown.trial.TrialKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rank", description = "Have a judge rank the models' work on each task, at one paid call a task.")
final class RankCommand implements Action {
    enum Format {
        TABLE,
        JSON
    }

    @Mixin
    private Options.WhichSweep which = new Options.WhichSweep();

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
            converter = Options.Positive.class,
            description = "Rank each task's first N repeats (default: 1).")
    private int repeats = 1;

    @Option(names = "--judge", paramLabel = "NAME", description = "Default: 'judge' in the configuration.")
    private @Nullable String judgeName;

    @Option(
            names = "--budget",
            paramLabel = "USD",
            converter = Options.Dollars.class,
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

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        Store store = wiring.store();
        Sweep sweep = which.find(store);
        BitSet chosenModels = chooseModels(sweep);
        BitSet chosenTasks = chooseTasks(sweep, store.sweeps().taskNames(sweep));
        List<Contest> contests = Contest.among(
                store,
                sweep,
                key -> key.repeat() <= repeats && chosenModels.get(key.model()) && chosenTasks.get(key.task()));
        if (contests.isEmpty()) {
            throw new UserError("there is nothing to rank: no task has a passed or failed trial of two models");
        }
        ComparativeJudge judge = new ComparativeJudge(store, sweep, chooseJudge(wiring.models(), sweep, chosenModels));
        ComparativeJudge.Quote quote = judge.quote(contests);
        if ((budget != null || sweep.settings().budget() != null) && quote.most() == null) {
            throw new UserError((budget == null ? "the sweep's budget" : "--budget")
                    + " needs the judge's price and params.max_tokens in the configuration");
        }
        String price =
                Texts.count(contests.size(), "call") + " to " + judge.judge().name() + ". Estimate: "
                        + Display.money(quote.likely()) + "; high estimate: " + Display.money(quote.most()) + ".";
        if (dryRun) {
            wiring.out().println(Display.line(price));
            return ExitCode.OK;
        }
        wiring.messages().say(price);
        boolean free = quote.likely() != null && quote.likely().signum() == 0;
        if (!yes && !free && !Quote.confirmed(wiring.invocation())) {
            return ExitCode.INTERRUPTED;
        }
        Rankings rankings = judge.rank(contests, budget);
        switch (format) {
            case TABLE -> rankings.printTable(wiring.out());
            case JSON -> rankings.printJson(wiring.out());
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return rankings.isComplete() ? ExitCode.OK : ExitCode.INCOMPLETE;
    }

    private Contestant chooseJudge(Models known, Sweep sweep, BitSet ranked) throws InterruptedException {
        Contestant judge = judgeName == null
                ? known.judge(true)
                : known.named(List.of(judgeName), true).getFirst();
        if (judge == null) {
            throw new UserError("name a judge with --judge, or as 'judge' in the configuration");
        }
        if (judge.scripted()) {
            throw new UserError("'" + judge.name() + "' is scripted, so it cannot be the judge");
        }
        if (ranked.stream().anyMatch(model -> sweep.models().get(model).name().equals(judge.name()))) {
            throw new UserError(
                    "'" + judge.name()
                            + "' would judge both itself and its rivals; name another with --judge, or leave it out of --models");
        }
        return judge;
    }

    private BitSet chooseModels(Sweep sweep) {
        BitSet chosen = new BitSet();
        chosen.set(0, sweep.models().size(), models.isEmpty());
        models.forEach(name -> chosen.set(Entrant.of(sweep, name).position()));
        return chosen;
    }

    private BitSet chooseTasks(Sweep sweep, List<Sweeps.TaskName> names) {
        BitSet chosen = new BitSet();
        chosen.set(0, names.size(), tasks.isEmpty());
        for (String name : tasks) {
            List<TrialKey> found = TrialName.find(name, sweep, names);
            if (found.isEmpty()) {
                throw new UserError("sweep " + sweep.id() + " has no task '" + name + "'"
                        + Texts.suggest(
                                name, names.stream().map(Sweeps.TaskName::id).toList()));
            }
            found.forEach(key -> chosen.set(key.task()));
        }
        return chosen;
    }
}
