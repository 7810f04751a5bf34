package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds results by their summary rows. A page costs the same wherever in the sweep it lies. */
public final class TrialSearch {
    private final RetryingSql queries;

    TrialSearch(Database database) {
        queries = new RetryingSql(database);
    }

    /**
     * A null matches all.
     *
     * @param model its position
     */
    public record Filter(
            @Nullable TrialStatus status,
            @Nullable FailureCause cause,
            @Nullable Integer model,
            @Nullable String suite,
            @Nullable String task) {
        public static final Filter ALL = new Filter(null, null, null, null, null);
    }

    public enum Order {
        /** By model, task and repeat. */
        POSITION,
        /** The last to end first. */
        RECENT
    }

    /** A trial's place in either order. */
    public record Place(TrialKey key, Instant endedAt) {}

    public record Hit(
            Place place,
            SweepTable.TaskName task,
            @Nullable Failure failure,
            int turns,
            @Nullable BigDecimal cost,
            long modelMillis,
            long elapsedMillis) {}

    public List<Hit> page(StoredSweep sweep, Filter filter, Order order, @Nullable Place after, int limit)
            throws InterruptedException {
        Conditions where = conditions(sweep, filter);
        String sorting = "model, task, repeat";
        if (order == Order.RECENT) {
            where.add("ended_at > '-infinity'");
            sorting = "ended_at DESC, model DESC, task DESC, repeat DESC";
        }
        if (after != null && order == Order.RECENT) {
            TrialKey key = after.key();
            where.add(
                    "(ended_at, model, task, repeat) < (?, ?, ?, ?)",
                    after.endedAt().atOffset(ZoneOffset.UTC),
                    key.model(),
                    key.task(),
                    key.repeat());
        } else if (after != null) {
            TrialKey key = after.key();
            where.add("(model, task, repeat) > (?, ?, ?)", key.model(), key.task(), key.repeat());
        }
        String statement = """
                SELECT *, cost_usd::text AS cost FROM (SELECT * FROM trial WHERE %1$s ORDER BY %2$s LIMIT %3$d) t,
                    LATERAL (SELECT suite, id FROM sweep_task WHERE (sweep, position) = (t.sweep, t.task) LIMIT 1) name
                ORDER BY %2$s""".formatted(where.text, sorting, limit);
        return queries.rows(statement, where.values.toArray()).stream()
                .map(TrialSearch::hit)
                .toList();
    }

    /** It stops counting at {@code most}. */
    public int count(StoredSweep sweep, Filter filter, int most) throws InterruptedException {
        Conditions where = conditions(sweep, filter);
        String statement = """
                SELECT count(*)::int FROM (SELECT FROM trial WHERE %s ORDER BY model, task, repeat LIMIT %d) t""".formatted(where.text, most);
        return queries.row(statement, where.values.toArray()).getInteger(0);
    }

    private static Conditions conditions(StoredSweep sweep, Filter filter) {
        Conditions where = new Conditions(sweep);
        if (filter.status() != null) {
            where.add("status = ?", Texts.label(filter.status()));
        }
        if (filter.cause() != null) {
            TrialStatus implied = filter.cause().status();
            where.add("status = ? AND cause = ?", Texts.label(implied), Texts.label(filter.cause()));
        }
        if (filter.model() != null) {
            where.add("model = ?", filter.model());
        } else if (filter.task() != null) {
            // With every model named, the primary key leads straight to a task's trials.
            where.add("model = ANY(?)", (Object)
                    IntStream.range(0, sweep.models().size()).boxed().toArray(Integer[]::new));
        }
        String tasks = "SELECT position FROM sweep_task WHERE sweep = $1";
        if (filter.task() != null && filter.suite() != null) {
            where.add("task = ANY(ARRAY(" + tasks + " AND id = ? AND suite = ?))", filter.task(), filter.suite());
        } else if (filter.task() != null) {
            where.add("task = ANY(ARRAY(" + tasks + " AND id = ?))", filter.task());
        } else if (filter.suite() != null) {
            where.add("task IN (" + tasks + " AND suite = ?)", filter.suite());
        }
        return where;
    }

    private static Hit hit(Row row) {
        return new Hit(
                new Place(TrialTable.key(row), row.getOffsetDateTime("ended_at").toInstant()),
                new SweepTable.TaskName(row.getString("suite"), row.getString("id")),
                FailureColumns.read(row),
                row.getInteger("turns"),
                SqlRunner.amount(row, "cost"),
                row.getLong("model_ms"),
                row.getLong("elapsed_ms"));
    }

    private static final class Conditions {
        final StringBuilder text = new StringBuilder("sweep = $1");
        final List<Object> values = new ArrayList<>();

        Conditions(StoredSweep sweep) {
            values.add(sweep.number());
        }

        /** Each {@code ?} becomes the next parameter. */
        void add(String condition, Object... parameters) {
            text.append(" AND ").append(condition);
            for (Object parameter : parameters) {
                values.add(parameter);
                int mark = text.indexOf("?");
                text.replace(mark, mark + 1, "$" + values.size());
            }
        }
    }
}
