package dev.shakedown.app;

import dev.shakedown.engine.store.TryLedger;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Trial;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Records the containers of {@code validate}'s trials, so that a crash leaks none. All else that it makes ends with the
 * process, so the database is opened only for the first container. Thread-safe.
 */
public final class ValidationJournal implements TrialJournal, AutoCloseable {
    private final LazyStore store;
    private final LeftoverCleaner cleaner;
    private final ReentrantLock opening = new ReentrantLock();
    private @Nullable TryLedger ledger;

    ValidationJournal(LazyStore store, LeftoverCleaner cleaner) {
        this.store = store;
        this.cleaner = cleaner;
    }

    @Override
    public Model model(Contestant contestant, Trial trial, ModelRole role) {
        return NONE.model(contestant, trial, role);
    }

    @Override
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        return kind.equals(ContainerHost.LEASE) ? ledger().lease(kind, handle) : NONE.lease(kind, handle);
    }

    private TryLedger ledger() throws InterruptedException {
        opening.lockInterruptibly();
        try {
            if (ledger == null) {
                cleaner.removeLeftovers();
                ledger = store.get().beginTry();
            }
            return ledger;
        } finally {
            opening.unlock();
        }
    }

    /** Call it once the trials have ended. */
    @Override
    public void close() throws InterruptedException {
        if (ledger != null) {
            ledger.close();
        }
    }
}
