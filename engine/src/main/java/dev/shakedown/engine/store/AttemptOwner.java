package dev.shakedown.engine.store;

import io.vertx.sqlclient.Row;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** The process behind an attempt. */
record AttemptOwner(String host, long pid, long since) {
    /** The first half of each attempt's advisory lock; the second is its number. */
    static final int LOCK_SPACE = 0x5348414B;

    /** Attempts, with what {@link #isLive} needs. */
    static final String ATTEMPTS = """
            SELECT number, sweep, host, pid, pid_since, ended_at IS NOT NULL AS ended,
                number::oid IN (SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = %d AND objsubid = 2
                    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) AS locked
            FROM attempt
            """.formatted(LOCK_SPACE);

    /** A condition on attempts. A worker that is not heard from has no say, even if its process lives. */
    static final String AT_WORK =
            "ended_at IS NULL AND (lead IS NULL OR number IN (SELECT attempt FROM shift WHERE expires_at > now()))";

    static AttemptOwner current() {
        ProcessHandle process = ProcessHandle.current();
        return new AttemptOwner(hostName(), process.pid(), since(process));
    }

    static AttemptOwner of(Row attempt) {
        return new AttemptOwner(attempt.getString("host"), attempt.getLong("pid"), attempt.getLong("pid_since"));
    }

    /** A restart of Postgres drops every lock, so on the owner's own machine the process is asked for as well. */
    static boolean isLive(Row attempt) {
        return !attempt.getBoolean("ended")
                && (attempt.getBoolean("locked") || of(attempt).runsHere());
    }

    boolean isHere() {
        return host.equals(hostName());
    }

    /** A process that was killed but not yet reaped has no command. */
    private boolean runsHere() {
        return isHere()
                && ProcessHandle.of(pid)
                        .filter(process -> since(process) == since
                                && process.info().command().isPresent())
                        .isPresent();
    }

    private static long since(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    /** Linux tells the name without a look-up, which can take seconds. */
    private static String hostName() {
        try {
            Path name = Path.of("/proc/sys/kernel/hostname");
            return Files.exists(name)
                    ? Files.readAllLines(name).getFirst()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return "localhost";
        }
    }
}
