package dev.shakedown.results.reports;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** Columns of text, aligned for a terminal. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();

    /** @param headings one that starts with {@code >} is aligned to the right */
    public TextTable(String... headings) {
        for (int column = 0; column < headings.length; column++) {
            rightAligned.set(column, headings[column].startsWith(">"));
        }
        rows.add(Arrays.stream(headings)
                .map(heading -> DisplayValues.line(heading.replaceFirst("^>", "")))
                .toList());
    }

    public void add(String... cells) {
        rows.add(Arrays.stream(cells).map(DisplayValues::line).toList());
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    List<String> headings() {
        return rows.getFirst();
    }

    List<List<String>> body() {
        return rows.subList(1, rows.size());
    }

    boolean alignsRight(int column) {
        return rightAligned.get(column);
    }

    public void print(PrintWriter out) {
        int[] widths = new int[rows.getFirst().size()];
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
