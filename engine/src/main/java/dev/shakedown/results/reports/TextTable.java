package dev.shakedown.results.reports;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** Columns of text, aligned for a terminal. */
public final class TextTable {
    private final List<String> headings = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final List<List<String>> body = new ArrayList<>();

    /** Adds columns that are aligned to the left. */
    public TextTable left(String... columns) {
        Arrays.stream(columns).map(DisplayValues::line).forEach(headings::add);
        return this;
    }

    /** Adds columns that are aligned to the right. */
    public TextTable right(String... columns) {
        rightAligned.set(headings.size(), headings.size() + columns.length);
        return left(columns);
    }

    public void add(String... cells) {
        body.add(Arrays.stream(cells).map(DisplayValues::line).toList());
    }

    public boolean isEmpty() {
        return body.isEmpty();
    }

    List<String> headings() {
        return headings;
    }

    List<List<String>> body() {
        return body;
    }

    boolean alignsRight(int column) {
        return rightAligned.get(column);
    }

    public void print(PrintWriter out) {
        List<List<String>> rows = new ArrayList<>(body);
        rows.addFirst(headings);
        int[] widths = new int[headings.size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> width(row.get(column)))
                        .max()
                        .orElse(0));
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - width(row.get(column)));
                line.add(rightAligned.get(column) ? padding + row.get(column) : row.get(column) + padding);
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
