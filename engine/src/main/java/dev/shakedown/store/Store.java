package dev.shakedown.store;

import dev.shakedown.core.Reaper;
import dev.shakedown.core.Snapshot;
import dev.shakedown.store.postgres.Backups;
import dev.shakedown.store.postgres.Database;
import dev.shakedown.support.Disk;
import dev.shakedown.support.Host;
import dev.shakedown.support.Secrets;
import io.vertx.sqlclient.DatabaseException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The way in to everything that is stored. */
public final class Store {
    private final Database database;
    private final Secrets secrets;

    public Store(Database database, Secrets secrets) {
        this.database = database;
        this.secrets = secrets;
    }

    /** Whether an exception says that the database is away, or refused a statement. */
    public static boolean isFailure(Throwable failure) {
        return failure instanceof DatabaseException || Database.isOutage(failure);
    }

    /** See {@link Database#guardDisk}. */
    public Optional<Disk> guardDisk() {
        return database.guardDisk();
    }

    public Sweeps sweeps() {
        return new Sweeps(database);
    }

    public Trials trials() {
        return new Trials(database);
    }

    public Tallies tallies() {
        return new Tallies(database);
    }

    public Controls controls() {
        return new Controls(database);
    }

    public Directory directory() {
        return new Directory(database);
    }

    public TrialSearch search() {
        return new TrialSearch(database);
    }

    public Throughput throughput() {
        return new Throughput(database);
    }

    public StoredDigests digests() {
        return new StoredDigests(database);
    }

    /** Waits until the database answers. */
    public void ping() throws InterruptedException {
        Sql.patiently(database, sql -> sql.rows("SELECT 1"));
    }

    public Live live() {
        return new Live(database, secrets);
    }

    public Failures failures() {
        return new Failures(database);
    }

    public TaskTallies taskTallies() {
        return new TaskTallies(database);
    }

    public Ledger ledger() {
        return new Ledger(database);
    }

    public Handovers handovers() {
        return new Handovers(database, secrets);
    }

    /** @throws UserError if another process is at work on the sweep */
    public Attempt begin(Sweep sweep) throws InterruptedException {
        return Attempt.begin(database, secrets, sweep);
    }

    /**
     * Afterwards the sweep counts as graded by today's rules.
     *
     * @param settings the sweep's, with the judge that it has from now on
     * @param read the suites whose checks give the new grades; none if those are the sweep's own
     */
    public void regrade(Sweep sweep, Settings settings, List<Snapshot> read, Trials.Visitor<Grades> changes)
            throws InterruptedException {
        Grades.revise(database, secrets, sweep, settings, read, changes);
    }

    public Backups backups(Host host) throws InterruptedException {
        return database.backups(host);
    }

    /** See {@link Restoration#run}. The store must not be used afterwards. */
    public Optional<Path> restore(Path file, Host host) throws InterruptedException {
        return Restoration.run(database, file, host);
    }

    public Leftovers.Report removeLeftovers(Map<String, Reaper> reapers) throws InterruptedException {
        return removeLeftovers(reapers, Set.of());
    }

    /** @param spared kinds of resource that are passed over in silence */
    public Leftovers.Report removeLeftovers(Map<String, Reaper> reapers, Set<String> spared)
            throws InterruptedException {
        return Leftovers.remove(database, reapers, spared);
    }
}
