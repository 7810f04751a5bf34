package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredModel;
import java.util.List;

/** The pieces that the HTML report's sections share. */
record HtmlParts(MarkupWriter html) {
    /** Opens a section, and in it a card that scrolls sideways on a narrow screen. */
    void open(String title, String note) {
        html.line("<section><h2>%s</h2><p class=\"note\">%s</p><div class=\"card\" tabindex=\"0\">", title, note);
    }

    void close() {
        close(List.of());
    }

    void close(List<String> notices) {
        html.line("</div>");
        notices(notices);
        html.line("</section>");
    }

    void notices(List<String> lines) {
        if (!lines.isEmpty()) {
            html.line("<ul class=\"notices\">");
            lines.forEach(line -> html.line("<li>%s</li>", line));
            html.line("</ul>");
        }
    }

    /** @param scope {@code row} or {@code col} */
    void model(StoredModel model, String scope) {
        html.add("<th scope=\"%s\" class=\"model\">%s", scope, model.name());
        if (model.scripted()) {
            html.add(" <small>(scripted)</small>");
        }
        html.add("</th>");
    }

    void figure(String value) {
        html.add("<td class=\"figure\">%s</td>", value);
    }

    void endTable() {
        html.line("</tbody></table>");
    }

    /** A track from 0 to 1, with an interval and a point on it. The row's figures say the same in words. */
    void whisker(String kind, double low, double point, double high) {
        html.add(
                "<td class=\"plot %s\"><div class=\"track\" aria-hidden=\"true\"><i style=\"left:%.1f%%;right:%.1f%%\"></i><b style=\"left:%.1f%%\"></b></div></td>",
                kind, low * 100, (1 - high) * 100, point * 100);
    }

    void section(ReportSection section) {
        TextTable table = section.table();
        if (table.isEmpty()) {
            return;
        }
        open(section.title(), section.note());
        headings(table);
        for (List<String> row : table.body()) {
            html.add("<tr>");
            for (int column = 0; column < row.size(); column++) {
                html.add("<td class=\"%s\">%s</td>", style(table, column), row.get(column));
            }
            html.line("</tr>");
        }
        endTable();
        close();
    }

    /** Opens a table with the columns of this one. */
    void headings(TextTable table) {
        html.add("<table><thead><tr>");
        for (int column = 0; column < table.headings().size(); column++) {
            html.add(
                    "<th scope=\"col\" class=\"%s\">%s</th>",
                    style(table, column), table.headings().get(column));
        }
        html.line("</tr></thead><tbody>");
    }

    private static String style(TextTable table, int column) {
        return table.alignsRight(column) ? "figure" : "words";
    }
}
