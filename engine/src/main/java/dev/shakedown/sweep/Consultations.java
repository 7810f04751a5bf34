package dev.shakedown.sweep;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Model;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Recorder;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.trial.TrialKey;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Questions about a sweep's results. Their calls go into its ledger and under a budget, like a trial's. Thread-safe. */
public final class Consultations implements AutoCloseable {
    /** Takes the place of a model's position in the ledger, so that no contestant is charged. */
    private static final int NO_MODEL = -1;

    private final Recorder recorder;
    private final @Nullable Budget budget;

    public interface Questions<T> {
        T putTo(Model judge) throws InterruptedException;
    }

    /** @param cap on these calls alone; without one they get what is left of the sweep's budget, if it has one */
    public Consultations(Store store, Sweep sweep, Attempt attempt, @Nullable BigDecimal cap)
            throws InterruptedException {
        BigDecimal whole = sweep.settings().budget();
        if (cap != null) {
            budget = new Budget(cap, Map.of());
        } else {
            budget = whole == null ? null : new Budget(whole, store.ledger().accounts(sweep));
        }
        recorder = attempt.recorder();
    }

    /** Of all that the sweep has had, as far as they are written. */
    public static Ledger.Account account(Store store, Sweep sweep) throws InterruptedException {
        return store.ledger().accounts(sweep).getOrDefault(NO_MODEL, Ledger.Account.EMPTY);
    }

    /**
     * At most once for each task and repeat.
     *
     * @param about any trial of the task and repeat
     * @throws Fault if a call fails, or the budget does not cover it
     */
    public <T> T consult(Contestant judge, TrialKey about, Questions<T> questions) throws InterruptedException {
        TrialKey key = new TrialKey(NO_MODEL, about.task(), about.repeat());
        try (Budget.Purse purse = budget == null ? Budget.Purse.BOTTOMLESS : budget.purse(NO_MODEL);
                Journal journal = new Journal(key, List.of(), false, recorder, purse, new Flight(unused -> {}), null)) {
            return questions.putTo(journal.consult(judge));
        } catch (InterruptedException e) {
            if (budget != null && budget.exhausted(NO_MODEL)) {
                throw new Fault(Cause.OUT_OF_QUOTA, "the budget is spent");
            }
            throw e;
        }
    }

    /** Returns when every call is on the books. */
    @Override
    public void close() throws InterruptedException {
        recorder.close();
    }
}
