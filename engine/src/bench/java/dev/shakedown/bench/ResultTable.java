package dev.shakedown.bench;

import java.util.List;
import java.util.stream.Collectors;

/** The result, as Markdown. */
final class ResultTable {
    private final StringBuilder text = new StringBuilder();
    private final List<String> harnesses;
    private final boolean judged;
    private boolean missed;

    ResultTable(List<String> harnesses, boolean judged) {
        this.harnesses = harnesses;
        this.judged = judged;
        line("Scenario", "Measure", String.join(" | ", harnesses), "Target", "Met");
        text.append("|---".repeat(harnesses.size() + 4)).append("|\n");
    }

    void add(String scenario, List<ResultRow> rows) {
        for (ResultRow row : rows) {
            String cells = harnesses.stream().map(row::cell).collect(Collectors.joining(" | "));
            line(scenario, row.measure(), cells, row.target(), verdict(row));
            missed |= judged && !row.met();
        }
    }

    boolean missed() {
        return missed;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private String verdict(ResultRow row) {
        if (row.target().isEmpty()) {
            return "";
        }
        if (!judged) {
            return "not judged";
        }
        return row.met() ? "yes" : "**no**";
    }

    private void line(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
