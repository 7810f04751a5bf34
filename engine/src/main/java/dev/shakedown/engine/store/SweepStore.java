package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.DatabaseBackups;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.util.DiskSpace;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.sqlclient.DatabaseException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The way in to everything that is stored. */
public final class SweepStore {
    private final Database database;

    private final Secrets secrets;

    public SweepStore(Database database, Secrets secrets) {
        this.database = database;

        this.secrets = secrets;
    }

    /** Whether an exception says that the database is away, or refused a statement. */
    public static boolean isFailure(Throwable failure) {
        return failure instanceof DatabaseException || Database.isOutage(failure);
    }

    /** See {@link Database#guardDisk}. */
    public Optional<DiskSpace> guardDisk() {
        return database.guardDisk();
    }

    public SweepTable sweeps() {
        return new SweepTable(database);
    }

    public TrialTable trials() {
        return new TrialTable(database);
    }

    public ResultTotals totals() {
        return new ResultTotals(database);
    }

    public SweepControls controls() {
        return new SweepControls(database);
    }

    public SweepDirectory directory() {
        return new SweepDirectory(database);
    }

    public TrialSearch search() {
        return new TrialSearch(database);
    }

    public ThroughputQueries throughput() {
        return new ThroughputQueries(database);
    }

    public StoredDigests digests() {
        return new StoredDigests(database);
    }

    /** Waits until the database answers. */
    public void ping() throws InterruptedException {
        new RetryingSql(database).run("SELECT 1");
    }

    public LiveActivity live() {
        return new LiveActivity(database, secrets);
    }

    public FailureQueries failures() {
        return new FailureQueries(database);
    }

    public TaskTotals taskTotals() {
        return new TaskTotals(database);
    }

    public ReviewTable reviews() {
        return new ReviewTable(database, secrets);
    }

    public ArchiveTransfer archives() {
        return new ArchiveTransfer(database, secrets);
    }

    public CallLedger ledger() {
        return new CallLedger(database);
    }

    public SweepHandovers handovers() {
        return new SweepHandovers(database, secrets);
    }

    /** @throws UserError if another process is at work on the sweep */
    public SweepAttempt begin(StoredSweep sweep) throws InterruptedException {
        return SweepAttempt.begin(database, secrets, sweep);
    }

    public TryLedger beginTry() throws InterruptedException {
        return new TryLedger(SweepAttempt.withoutSweep(database, secrets), new RetryingSql(database));
    }

    /**
     * Afterwards the sweep counts as graded by today's rules.
     *
     * @param settings the sweep's, with the judge that it has from now on
     * @param read the suites whose checks give the new grades; none if those are the sweep's own
     */
    public void regrade(
            StoredSweep sweep,
            SweepSettings settings,
            List<SuiteSnapshot> read,
            TrialTable.Visitor<GradeHistory> changes)
            throws InterruptedException {
        GradeHistory.revise(database, secrets, sweep, settings, read, changes);
    }

    public DatabaseBackups backups(HostMachine host) throws InterruptedException {
        return database.backups(host);
    }

    /** See {@link DatabaseRestore#run}. The store must not be used afterwards. */
    public Optional<Path> restore(Path file, HostMachine host) throws InterruptedException {
        return DatabaseRestore.run(database, file, host);
    }

    /** @param spared kinds of resource that are passed over in silence */
    public OrphanReaper.Report removeLeftovers(Map<String, ResourceReaper> reapers, Set<String> spared)
            throws InterruptedException {
        archives().removeAbandoned();
        return OrphanReaper.remove(database, reapers, spared);
    }
}
