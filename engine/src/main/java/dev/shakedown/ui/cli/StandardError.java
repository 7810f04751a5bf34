package dev.shakedown.ui.cli;

import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.util.Secrets;
import java.io.PrintWriter;

/** Standard error: lines of text, and on a terminal one line of status that stays below them. Thread-safe. */
final class StandardError {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintWriter err;
    private final Secrets secrets;
    private String status = "";

    StandardError(PrintWriter err, Secrets secrets) {
        this.err = err;
        this.secrets = secrets;
    }

    synchronized void say(String text) {
        err.print((status.isEmpty() ? "" : ERASE_LINE) + DisplayValues.text(secrets.mask(text)) + "\n" + status);
        err.flush();
    }

    /** Only for a terminal. An empty line removes it. */
    synchronized void status(String line) {
        status = line;
        err.print(ERASE_LINE + line);
        err.flush();
    }
}
