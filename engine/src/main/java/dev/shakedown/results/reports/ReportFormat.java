package dev.shakedown.results.reports;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.SweepSummary;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** The forms of a sweep's report. Each is written as it is read, so none holds a sweep's trials in memory. */
public enum ReportFormat {
    TABLE("text/plain", "txt"),
    JSON("application/json", "json"),
    MARKDOWN("text/markdown", "md"),
    HTML("text/html", "html"),
    CSV("text/csv", "csv"),
    JUNIT("application/xml", "xml");

    private final String mediaType;
    private final String extension;

    ReportFormat(String mediaType, String extension) {
        this.mediaType = mediaType;
        this.extension = extension;
    }

    /** Without a character set. The caller's writer must encode UTF-8. */
    public String mediaType() {
        return mediaType;
    }

    public String extension() {
        return extension;
    }

    /** What a file of it starts with. Without a byte-order mark, Excel does not read CSV as UTF-8. */
    public String filePrefix() {
        return this == CSV ? "\uFEFF" : "";
    }

    /** @param by null for what is usual in the format; JSON and HTML have every breakdown, and JUnit none */
    public void write(
            SweepStore store, ReportParts parts, SweepSummary summary, @Nullable BreakdownKind by, PrintWriter out)
            throws InterruptedException {
        switch (this) {
            case TABLE -> TableReport.write(store, parts, summary, by, out);
            case JSON -> JsonReport.write(store, parts, summary, out);
            case MARKDOWN -> MarkdownReport.write(store, parts, summary, by, out);
            case HTML -> HtmlReport.write(store, parts, summary, false, out);
            case CSV -> CsvReport.write(store, parts, summary, by, out);
            case JUNIT -> JunitReport.write(store, parts, summary, out);
        }
    }
}
