package dev.shakedown.results.reports;

import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes GitHub's Markdown, in which whatever it is given stays text. */
record MarkdownWriter(PrintWriter out) {
    /** Markup of any kind, and what would become a link, a mention or an emoji. An underscore within a word is inert. */
    private static final Pattern ACTIVE = Pattern.compile(
            "[\\\\`*\\[\\]<>&|~#$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=//|[\\w+-]+:)|(?<=(?i:www))\\.|@(?<!\\bpass@)|@(?=\\S*\\.\\p{Alpha})");

    /** At the start of a line, these would begin a list or a rule. */
    private static final Pattern OPENING = Pattern.compile("^(\\d*)([-+=.)])");

    static String text(String untrusted) {
        return ACTIVE.matcher(DisplayValues.line(untrusted)).replaceAll(found -> switch (found.group()) {
            case "<" -> "&lt;";
            case ">" -> "&gt;";
            case "&" -> "&amp;";
            // GitHub finds mentions and addresses after it has undone escapes, so an invisible joiner parts them.
            case "@" -> "@&#8288;";
            default -> Matcher.quoteReplacement("\\" + found.group());
        });
    }

    void title(String title) {
        out.print("# " + text(title) + "\n");
    }

    void paragraph(String words) {
        out.print("\n" + block(words) + "\n");
    }

    void list(List<String> items) {
        if (!items.isEmpty()) {
            out.print("\n");
            items.forEach(item -> out.print("- " + block(item) + "\n"));
        }
    }

    void section(ReportSection section) {
        TextTable table = section.table();
        if (table.isEmpty()) {
            return;
        }
        out.print("\n## " + text(section.title()) + "\n");
        paragraph(section.note());
        out.print("\n");
        row(table.headings().stream().map(MarkdownWriter::text).toList());
        row(IntStream.range(0, table.headings().size())
                .mapToObj(column -> table.alignsRight(column) ? "---:" : "---")
                .toList());
        table.body()
                .forEach(cells -> row(cells.stream().map(MarkdownWriter::text).toList()));
    }

    private static String block(String words) {
        return OPENING.matcher(text(words)).replaceFirst("$1\\\\$2");
    }

    private void row(List<String> cells) {
        out.print("| " + String.join(" | ", cells) + " |\n");
    }
}
