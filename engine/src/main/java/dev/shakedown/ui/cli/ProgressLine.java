package dev.shakedown.ui.cli;

import dev.shakedown.engine.sweep.SweepProgress;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A sweep's progress in one line.
 *
 * @param note what it is waiting for, or ""
 */
record ProgressLine(
        long total, long passed, long failed, long errors, long skipped, long running, Duration elapsed, String note) {
    private static final int NARROWEST_BAR = 8;
    private static final int WIDEST_BAR = 30;

    static ProgressLine of(long total, SweepProgress progress, Duration elapsed, String note) {
        return new ProgressLine(
                total,
                progress.count(TrialStatus.PASSED),
                progress.count(TrialStatus.FAILED),
                progress.count(TrialStatus.ERROR),
                progress.count(TrialStatus.SKIPPED),
                progress.running(),
                elapsed,
                note);
    }

    String text() {
        StringJoiner text = new StringJoiner("  ");
        text.add(DisplayValues.number(done()) + "/" + DisplayValues.number(total));
        text.add(DisplayValues.number(passed) + " passed, " + DisplayValues.number(failed) + " failed"
                + (errors == 0 ? "" : ", " + Texts.count(errors, "error"))
                + (skipped == 0 ? "" : ", " + DisplayValues.number(skipped) + " skipped"));
        double rate = done() * 1000.0 / Math.max(1, elapsed.toMillis());
        if (done() > 0) {
            text.add(
                    rate >= 1
                            ? String.format(Locale.ROOT, "%,.1f/s", rate)
                            : String.format(Locale.ROOT, "%.1f/min", rate * 60));
        }
        if (running == 0 && note.isEmpty()) {
            return text.add("in " + DisplayValues.duration(elapsed)).toString();
        }
        if (done() > 0) {
            text.add(DisplayValues.duration(Duration.ofMillis((long) ((total - done()) * 1000 / rate))) + " left");
        }
        return text.add(note.isEmpty() ? DisplayValues.number(running) + " running" : note)
                .toString();
    }

    /** Never as wide as the terminal, since a line that wraps cannot be redrawn. */
    String withBar(int columns) {
        String text = text();
        int width = Math.min(Math.clamp(columns - 72L, NARROWEST_BAR, WIDEST_BAR), columns - text.length() - 2);
        if (width < NARROWEST_BAR) {
            return text.substring(0, Math.clamp(columns - 1L, 0, text.length()));
        }
        int filled = (int) (width * done() / Math.max(1, total));
        return "█".repeat(filled) + "░".repeat(width - filled) + " " + text;
    }

    private long done() {
        return passed + failed + errors + skipped;
    }
}
