package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import io.vertx.sqlclient.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each worker holds of one thing that they share. Workers revise their allocations one at a time.
 * The tables are {@code stake} and {@code commons}.
 */
public final class SharedAllocations {
    /** The first half of each topic's advisory lock. */
    private static final int LOCK_SPACE = 0x5354414B;

    private final Database database;
    private final String topic;
    private final int lead;
    private final int holder;

    SharedAllocations(Database database, String topic, int lead, int holder) {
        this.database = database;
        this.topic = topic;
        this.lead = lead;
        this.holder = holder;
    }

    /** @param present whether its holder is still heard from */
    public record Allocation(String state, boolean present) {}

    /**
     * @param now in seconds, by the database's clock
     * @param member false if this worker's lease has expired, so that the others do not count on its allocation
     * @param sharedState what belongs to no holder
     */
    public record Snapshot(
            double now,
            boolean member,
            List<Allocation> others,
            @Nullable String sharedState) {}

    /** @param sharedState null leaves it as it is */
    public record Update(String allocation, @Nullable String sharedState) {}

    @FunctionalInterface
    public interface Reviser {
        /** It is asked again if its move could not be stored. */
        Update revise(Snapshot snapshot);
    }

    public void revise(Reviser reviser) throws InterruptedException {
        SqlRunner.retrying(database, pool -> SqlRunner.transaction(database, sql -> revise(sql, reviser)));
    }

    private boolean revise(SqlRunner sql, Reviser reviser) throws InterruptedException {
        // The commit need not wait for the disk: the call that it allows is recorded after it, and that does.
        sql.run(
                "SELECT " + SqlRunner.IDLE_TIMEOUT + ", set_config('synchronous_commit', 'off', true),"
                        + " pg_advisory_xact_lock($1, hashtext($2))",
                LOCK_SPACE,
                topic);
        List<Row> rows = sql.rows("""
                WITH present AS (SELECT attempt FROM shift WHERE expires_at > clock_timestamp())
                SELECT extract(epoch FROM clock_timestamp())::float8 AS now, $2 IN (SELECT * FROM present) AS member,
                    (SELECT state FROM commons WHERE topic = $1) AS commons, state, holder IN (SELECT * FROM present) AS present
                FROM (SELECT) one LEFT JOIN stake ON topic = $1 AND holder <> $2""", topic, holder);
        Row first = rows.getFirst();
        Update update = reviser.revise(new Snapshot(
                first.getDouble("now"),
                first.getBoolean("member"),
                rows.stream()
                        .filter(row -> row.getString("state") != null)
                        .map(row -> new Allocation(row.getString("state"), row.getBoolean("present")))
                        .toList(),
                first.getString("commons")));
        sql.run("""
                WITH own AS (
                    INSERT INTO stake SELECT $1, $2, lead, $4 FROM handover WHERE lead = $3 FOR KEY SHARE
                    ON CONFLICT (topic, holder) DO UPDATE SET state = excluded.state)
                INSERT INTO commons SELECT $1, $5 WHERE $5::text IS NOT NULL
                ON CONFLICT (topic) DO UPDATE SET state = excluded.state""", topic, holder, lead, update.allocation(), update.sharedState());
        return true;
    }
}
