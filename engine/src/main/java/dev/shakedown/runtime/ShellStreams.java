package dev.shakedown.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Splits a lasting shell's two streams into calls. Standard output carries what commands print, and standard error the
 * shell's state. On both, a line {@code MARK done …} ends a call, and {@code MARK ended CODE} says that the shell is
 * gone. Text is held as Latin-1, which keeps every byte.
 */
final class ShellStreams {
    private final String mark;
    private final Channel printed = new Channel();
    private final Channel reports = new Channel();
    private CompletableFuture<Void> settled = new CompletableFuture<>();
    private String state = "";

    /** @param boundary a line of {@code /proc/PID/stat} for a process that is older than all of the next call's */
    record Report(int exitCode, String process, String boundary) {}

    ShellStreams(String mark) {
        this.mark = mark;
    }

    synchronized void acceptOutput(byte[] data) {
        printed.accept(data);
        settle();
    }

    synchronized void acceptReports(byte[] data) {
        reports.accept(data);
        settle();
    }

    /** Drops what was printed since the last call. The result completes when the call is over or floods its output. */
    synchronized CompletableFuture<Void> beginCall() {
        printed.clear();
        reports.clear();
        settled = new CompletableFuture<>();
        settle();
        return settled;
    }

    /** Completes once both streams have told of the shell's end. */
    synchronized CompletableFuture<Void> ending() {
        return CompletableFuture.allOf(printed.ended, reports.ended);
    }

    synchronized void beginShell() {
        printed.ended = new CompletableFuture<>();
        reports.ended = new CompletableFuture<>();
    }

    synchronized boolean ended() {
        return printed.ended.isDone() || reports.ended.isDone();
    }

    synchronized boolean flooded() {
        return printed.flooded;
    }

    synchronized String output() {
        return new String(printed.text().getBytes(ISO_8859_1), UTF_8);
    }

    /** The script that brings a new shell to where the last one was. Empty if no shell has reported yet. */
    synchronized String state() {
        String text = reports.text();
        int end = text.lastIndexOf(mark + ">");
        int start = text.lastIndexOf(mark + "<", end);
        if (start >= 0) {
            state = text.substring(start + mark.length() + 1, end);
        }
        return state;
    }

    /** Null unless the call or the shell has ended. */
    synchronized @Nullable Report report() {
        String line = reports.done == null ? reports.ended.getNow(null) : reports.done;
        if (line == null) {
            return null;
        }
        String[] words = (line + "  ").split(" ", 3);
        return new Report(words[0].matches("\\d{1,3}") ? Integer.parseInt(words[0]) : -1, words[1], words[2].strip());
    }

    private void settle() {
        if (printed.flooded
                || (printed.done != null && reports.done != null)
                || (printed.ended.isDone() && reports.ended.isDone())) {
            settled.complete(null);
        }
    }

    private final class Channel {
        private static final int LONGEST_MARK_LINE = 2_000;

        private final StringBuilder kept = new StringBuilder();

        /** The end of the stream, while it may be the start of a marked line. */
        private final StringBuilder pending = new StringBuilder();

        private boolean flooded;
        private @Nullable String done;
        private CompletableFuture<String> ended = new CompletableFuture<>();

        void accept(byte[] data) {
            pending.append(new String(data, ISO_8859_1));
            int start;
            while ((start = pending.indexOf(mark + " ")) >= 0) {
                int end = pending.indexOf("\n", start);
                if (end < 0) {
                    break;
                }
                keep(start);
                String[] words = (pending.substring(0, end - start) + " ").split(" ", 3);
                pending.delete(0, end - start + 1);
                if (words[1].equals("done")) {
                    done = words[2].strip();
                } else if (words[1].equals("ended")) {
                    ended.complete(words[2].strip());
                }
            }
            keep(Math.max(0, pending.length() - LONGEST_MARK_LINE));
        }

        String text() {
            return over() || flooded ? kept.toString() : kept.toString() + pending;
        }

        void clear() {
            // Only what may be part of a marked line is worth keeping.
            int start = pending.indexOf(mark);
            pending.delete(0, start < 0 ? pending.length() : start);
            kept.setLength(0);
            flooded = false;
            done = null;
        }

        private boolean over() {
            return done != null || ended.isDone();
        }

        private void keep(int length) {
            if (!over()) {
                int room = CommandOverrun.MOST_OUTPUT - kept.length();
                kept.append(pending, 0, Math.min(room, length));
                flooded |= length > room;
            }
            pending.delete(0, length);
        }
    }
}
