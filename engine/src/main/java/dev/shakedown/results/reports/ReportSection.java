package dev.shakedown.results.reports;

/**
 * A table that every format for people can show. One with no rows is left out.
 *
 * @param note how to read it
 */
public record ReportSection(String title, String note, TextTable table) {}
