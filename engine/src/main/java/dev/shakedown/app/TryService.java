package dev.shakedown.app;

import dev.shakedown.engine.person.Person;
import dev.shakedown.engine.person.PersonContestant;
import dev.shakedown.engine.store.TryLedger;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one trial with a person as its contestant. Only its outside resources are stored, so that a crash leaks none. */
public final class TryService {
    private static final String SOCKET = "try-socket";

    static final Map<String, ResourceReaper> REAPERS = Map.of(SOCKET, handle -> Files.deleteIfExists(Path.of(handle)));

    private final LazyStore store;
    private final Contestants contestants;
    private final SweepTools tools;
    private final LeftoverCleaner cleaner;
    private final Consumer<String> say;

    TryService(
            LazyStore store, Contestants contestants, SweepTools tools, LeftoverCleaner cleaner, Consumer<String> say) {
        this.store = store;
        this.contestants = contestants;
        this.tools = tools;
        this.cleaner = cleaner;
        this.say = say;
    }

    /**
     * @param socket one that the person will make when first asked, to be removed if this process dies
     * @throws TrialAbandoned if the person leaves
     */
    public TrialOutcome run(Task task, TrialRules rules, int repeat, Person person, @Nullable Path socket)
            throws InterruptedException {
        store.openAhead();
        Contestant judge = JudgeChoice.choose(contestants, List.of(task), List.of(), false);
        if (judge != null) {
            say.accept(
                    "The judge '" + judge.name() + "' will grade this. Its calls may cost money, and are not stored.");
        }
        tools.prepare(List.of(task));
        cleaner.removeLeftovers();
        TrialAssignment assignment =
                new TrialAssignment(new TrialKey(0, 0, repeat), task, new PersonContestant(person), 0);
        try (TryLedger ledger = store.get().beginTry();
                Trial.Lease held = socket == null ? () -> {} : ledger.lease(SOCKET, socket.toString())) {
            return new TrialRunner(rules, judge, event -> {})
                    .run(assignment, new LeaseJournal(ledger))
                    .outcome();
        }
    }

    private record LeaseJournal(TryLedger ledger) implements TrialJournal {
        @Override
        public Model model(Contestant contestant, Trial trial, ModelRole role) {
            return contestant.play(trial, CallMeter.NONE);
        }

        @Override
        public Trial.Lease lease(String kind, String handle) throws InterruptedException {
            return ledger.lease(kind, handle);
        }
    }
}
