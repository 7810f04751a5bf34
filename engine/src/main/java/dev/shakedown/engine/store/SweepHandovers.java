package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands sweeps to workers, and takes them back. */
public final class SweepHandovers {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Database database;
    private final RetryingSql queries;
    private final Secrets secrets;

    SweepHandovers(Database database, Secrets secrets) {
        this.database = database;
        queries = new RetryingSql(database);
        this.secrets = secrets;
    }

    /** Workers see it once it is {@link #open}. */
    public SweepHandover draft(StoredSweep sweep, SweepAttempt lead, SweepHandover.Terms terms)
            throws InterruptedException {
        queries.run(
                "INSERT INTO handover (lead, sweep, terms) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                lead.number(),
                sweep.number(),
                JsonDocuments.write(json -> json.writePOJO(terms)));
        return new SweepHandover(lead.number(), sweep.id(), SweepHandover.State.DRAFT, true, false, null);
    }

    public void addShard(SweepHandover handover, String kind, int number, List<TrialKey> trials)
            throws InterruptedException {
        Integer[] flat = trials.stream()
                .flatMap(key -> Stream.of(key.model(), key.task(), key.repeat()))
                .toArray(Integer[]::new);
        queries.run(
                "INSERT INTO shard VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                handover.lead(),
                kind,
                number,
                flat);
    }

    /** Gives the leading attempt an allocation, which workers see as that of a holder who has left. */
    public void addAllocation(SweepHandover handover, String topic, String state) throws InterruptedException {
        queries.run("INSERT INTO stake VALUES ($1, $2, $2, $3) ON CONFLICT DO NOTHING", topic, handover.lead(), state);
    }

    public void open(SweepHandover handover) throws InterruptedException {
        queries.run("UPDATE handover SET state = 'open' WHERE lead = $1 AND state = 'draft'", handover.lead());
    }

    /** Tells the workers to wind down. The first reason stands. */
    public void close(SweepHandover handover, boolean interrupted, @Nullable String reason)
            throws InterruptedException {
        queries.run(
                "UPDATE handover SET state = 'closing', interrupted = $2, close_reason = $3 WHERE lead = $1 AND state <> 'closing'",
                handover.lead(),
                interrupted,
                reason == null ? null : clean(reason));
    }

    /** Removes a closing handover whose workers have left, and sets its sweep's state. It does nothing a second time. */
    public void end(SweepHandover handover, StoredSweep.State state, @Nullable String reason)
            throws InterruptedException {
        queries.run("""
                WITH ended AS (DELETE FROM handover WHERE lead = $1 RETURNING sweep)
                UPDATE sweep SET status = $2, stop_reason = $3, ended_at = now() WHERE number IN (SELECT sweep FROM ended)""", handover.lead(), Texts.label(state), reason == null ? null : clean(reason));
    }

    /**
     * Stops the workers of a sweep that has outlived the process that handed it over, and waits until they have left.
     *
     * @param closed is told of the handover, if there is one, before the wait
     */
    public void takeBack(StoredSweep sweep, Consumer<SweepHandover> closed) throws InterruptedException {
        for (SweepHandover handover : all()) {
            if (handover.sweepId().equals(sweep.id()) && !handover.led()) {
                close(handover, true, null);
                closed.accept(handover);
                while (!participants(handover).isEmpty()) {
                    Thread.sleep(POLL);
                }
            }
        }
    }

    public List<SweepHandover> all() throws InterruptedException {
        return queries
                .rows("SELECT * FROM handover JOIN (" + AttemptOwner.ATTEMPTS + ") owner ON owner.number = lead,"
                        + " LATERAL (SELECT id FROM sweep WHERE number = handover.sweep) name ORDER BY lead")
                .stream()
                .map(row -> new SweepHandover(
                        row.getInteger("lead"),
                        row.getString("id"),
                        Texts.constant(SweepHandover.State.class, row.getString("state")),
                        AttemptOwner.isLive(row),
                        row.getBoolean("interrupted"),
                        row.getString("close_reason")))
                .toList();
    }

    /** As it is now. Empty once it has ended. */
    public Optional<SweepHandover> refresh(SweepHandover handover) throws InterruptedException {
        return all().stream().filter(other -> other.lead() == handover.lead()).findFirst();
    }

    /** Empty once it has ended. */
    public Optional<SweepHandover.Terms> terms(SweepHandover handover) throws InterruptedException {
        return queries.rows("SELECT terms FROM handover WHERE lead = $1", handover.lead()).stream()
                .findFirst()
                .map(row -> Json.MAPPER.treeToValue(JsonDocuments.read(row.getBuffer(0)), SweepHandover.Terms.class));
    }

    /** None once it has ended. */
    public List<TrialKey> shard(SweepHandover handover, String kind, int number) throws InterruptedException {
        List<TrialKey> trials = new ArrayList<>();
        for (Row row : queries.rows(
                "SELECT trials FROM shard WHERE (lead, kind, number) = ($1, $2, $3)", handover.lead(), kind, number)) {
            Integer[] flat = row.getArrayOfIntegers(0);
            for (int i = 0; i < flat.length; i += 3) {
                trials.add(new TrialKey(flat[i], flat[i + 1], flat[i + 2]));
            }
        }
        return trials;
    }

    /** The kinds of environment that its trials need. */
    public List<String> kinds(SweepHandover handover) throws InterruptedException {
        return queries
                .rows("SELECT kind FROM shard WHERE lead = $1 AND number = 0 ORDER BY kind", handover.lead())
                .stream()
                .map(row -> row.getString(0))
                .toList();
    }

    /** The workers that have been heard from in time. */
    public List<SweepHandover.Participant> participants(SweepHandover handover) throws InterruptedException {
        return queries.rows("""
                        SELECT attempt, host, pid, kinds, obstacles FROM shift JOIN attempt ON number = attempt
                        WHERE shift.lead = $1 AND expires_at > now() ORDER BY attempt""", handover.lead()).stream()
                .map(row -> new SweepHandover.Participant(
                        row.getInteger("attempt"),
                        row.getString("host"),
                        row.getLong("pid"),
                        List.of(row.getArrayOfStrings("kinds")),
                        List.of(row.getArrayOfStrings("obstacles"))))
                .toList();
    }

    /** A model's first halt stands. */
    public void halt(SweepHandover handover, SweepHandover.Halt halt) throws InterruptedException {
        queries.run(
                "INSERT INTO halt SELECT lead, $2, $3, $4, $5 FROM handover WHERE lead = $1 FOR KEY SHARE ON CONFLICT DO NOTHING",
                handover.lead(),
                halt.model(),
                halt.outOfMoney(),
                clean(halt.reason()),
                clean(halt.detail()));
    }

    /** Sets the reason of every halt that the budget caused. */
    public void explainBudgetHalts(SweepHandover handover, String reason) throws InterruptedException {
        queries.run("UPDATE halt SET reason = $2 WHERE lead = $1 AND broke", handover.lead(), clean(reason));
    }

    public List<SweepHandover.Halt> halts(SweepHandover handover) throws InterruptedException {
        return queries.rows("SELECT * FROM halt WHERE lead = $1 ORDER BY NOT broke, model", handover.lead()).stream()
                .map(row -> new SweepHandover.Halt(
                        row.getInteger("model"),
                        row.getBoolean("broke"),
                        row.getString("reason"),
                        row.getString("detail")))
                .toList();
    }

    /** How many trials are under way on workers that have been heard from in time. */
    public long running(SweepHandover handover) throws InterruptedException {
        return queries.rows(
                        "SELECT count(*) FROM claim JOIN shift ON attempt = holder WHERE claim.lead = $1 AND expires_at > now()",
                        handover.lead())
                .getFirst()
                .getLong(0);
    }

    /** The results that its workers have stored. It reads a row for each of the sweep's results. */
    public Map<TrialStatus, Long> results(StoredSweep sweep, SweepHandover handover) throws InterruptedException {
        return queries
                .rows(
                        "SELECT status, count(*) FROM trial WHERE sweep = $1 AND attempt > $2 GROUP BY status",
                        sweep.number(),
                        handover.lead())
                .stream()
                .collect(Collectors.toMap(
                        row -> Texts.constant(TrialStatus.class, row.getString(0)), row -> row.getLong(1)));
    }

    /** Empty unless it is still open. */
    public Optional<WorkerLease> join(StoredSweep sweep, SweepHandover handover, Duration heartbeat)
            throws InterruptedException {
        return SweepAttempt.join(database, secrets, sweep, handover.lead(), heartbeat)
                .map(attempt -> new WorkerLease(database, secrets, sweep, handover.lead(), attempt, heartbeat));
    }

    private String clean(String text) {
        return SqlRunner.text(secrets.mask(text));
    }
}
