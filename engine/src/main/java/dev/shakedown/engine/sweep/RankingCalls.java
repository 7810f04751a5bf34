package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Questions about a sweep's results. Their calls go into its ledger and under a budget, like a trial's. Thread-safe. */
public final class RankingCalls implements AutoCloseable {
    /** Takes the place of a model's position in the ledger, so that no contestant is charged. */
    private static final int NO_MODEL = -1;

    private final SweepRecorder recorder;
    private final @Nullable SweepBudget budget;

    public interface Questions<T> {
        T putTo(Model judge) throws InterruptedException;
    }

    /** @param cap on these calls alone; without one they get what is left of the sweep's budget, if it has one */
    public RankingCalls(SweepStore store, StoredSweep sweep, SweepAttempt attempt, @Nullable BigDecimal cap)
            throws InterruptedException {
        BigDecimal whole = sweep.settings().budget();
        if (cap != null) {
            budget = new SweepBudget(cap, Map.of());
        } else {
            budget =
                    whole == null ? null : new SweepBudget(whole, store.ledger().accounts(sweep));
        }
        recorder = attempt.recorder();
    }

    /** Of all that the sweep has had, as far as they are written. */
    public static CallLedger.Account account(SweepStore store, StoredSweep sweep) throws InterruptedException {
        return store.ledger().accounts(sweep).getOrDefault(NO_MODEL, CallLedger.Account.EMPTY);
    }

    /**
     * At most once for each task and repeat.
     *
     * @param about any trial of the task and repeat
     * @throws TrialFault if a call fails, or the budget does not cover it
     */
    public <T> T consult(Contestant judge, TrialKey about, Questions<T> questions) throws InterruptedException {
        TrialKey key = new TrialKey(NO_MODEL, about.task(), about.repeat());
        try (SweepBudget.TrialFunds funds = budget == null ? SweepBudget.TrialFunds.UNLIMITED : budget.funds(NO_MODEL);
                StoredTrialJournal journal = new StoredTrialJournal(
                        key, List.of(), false, recorder, funds, new TrialThread(unused -> {}), null)) {
            return questions.putTo(journal.consult(judge));
        } catch (TrialAbandoned e) {
            if (e.reason() == TrialAbandoned.Reason.BUDGET_SPENT) {
                throw new TrialFault(FailureCause.OUT_OF_QUOTA, "the budget is spent");
            }
            throw e;
        }
    }

    /** Returns when every call is in the ledger. */
    @Override
    public void close() throws InterruptedException {
        recorder.close();
    }
}
