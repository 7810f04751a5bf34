package dev.shakedown.engine.store.postgres;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.VertxException;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.ClosedConnectionException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what the Postgres client throws. */
final class PostgresErrors {
    /** Shutdown, crash, starting up, an idle session that was ended, and too many connections. */
    private static final Set<String> OUTAGES = Set.of("57P01", "57P02", "57P03", "57P05", "25P03", "53300");

    private static final String DISK_FULL = "53100";
    private static final String PROTOCOL_VIOLATION = "08P01";

    /** Vert.x has no types of its own for a closed connection that is used again, or for a pool's timeout. */
    private static final Pattern LOST = Pattern.compile("^(Connection is not active|Timeout waiting for connection)");

    private PostgresErrors() {}

    static boolean isOutage(Throwable failure) {
        return causes(failure).anyMatch(cause -> switch (cause) {
            case PgException refusal -> isOutage(refusal.getSqlState());
            case ClosedConnectionException closed -> true;
            case IOException lost -> true;
            case TimeoutException late -> true;
            case VertxException other -> LOST.matcher(reason(other)).find();
            default -> false;
        });
    }

    /** Java has no type for running out of file descriptors. */
    static String describeOutage(Throwable failure) {
        return causes(failure)
                        .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("Too many open files"))
                ? "this process has run out of file descriptors (raise ulimit -n, or lower --concurrency)"
                : "the database is away";
    }

    static boolean isDiskFull(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof PgException refusal && DISK_FULL.equals(refusal.getSqlState()));
    }

    private static boolean isOutage(String state) {
        return OUTAGES.contains(state) || (state.startsWith("08") && !state.equals(PROTOCOL_VIOLATION));
    }

    /** The failure and its causes, outermost first. */
    static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    /** The innermost message, on one line and with no full stop. */
    static String reason(Throwable failure) {
        Throwable root = causes(failure).toList().getLast();
        String message = switch (root) {
            case PgException refusal -> refusal.getErrorMessage();
            case AccessDeniedException denied -> "permission denied for " + denied.getFile();
            case FileAlreadyExistsException file -> file.getFile() + " is not a folder";
            case NoSuchFileException missing -> missing.getFile() + " is missing";
            default -> requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        };
        return message.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
    }
}
