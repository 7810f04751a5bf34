package dev.shakedown.engine.reply;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a reply, with a misplaced fence moved to where the CommonMark parser finds it.
 *
 * @param parsed what the parser is given in its place
 * @param before the prose or code that shared its line with a fence
 * @param indent how far in its fence stood
 */
record RepairedLine(String written, String parsed, String before, int indent) {
    private static final Pattern INDENTED =
            Pattern.compile("[ \\t\\uFEFF]*+(?:(?:[-*]|\\d++\\.) ++)?((?:`{3,}+|~{3,}+)[^`]*+)");
    private static final Pattern AFTER_PROSE =
            Pattern.compile("(?![> ]*+```)([^`]++(?:`[^`]++`[^`]*+){0,5})(`{3,}+[A-Za-z]++)\\s*+");
    private static final Pattern AFTER_CODE = Pattern.compile("([^`]*+)(?<=[}\\]])(`{3,}+)\\s*+");
    private static final Pattern WRAPPER = Pattern.compile("(?i)``` ?(?:markdown|md)");

    static List<RepairedLine> of(String reply) {
        List<String> lines = reply.lines().toList();
        HeredocLines heredocs = new HeredocLines(lines);
        List<RepairedLine> repaired = new ArrayList<>();
        int heredocEnd = -1;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (index <= heredocEnd) {
                repaired.add(new RepairedLine(line, "", "", 0));
            } else {
                repaired.add(repair(line));
                heredocEnd = heredocs.end(index);
            }
        }
        lengthenWrapper(repaired);
        return repaired;
    }

    private static RepairedLine repair(String line) {
        if (line.contains("```") || line.contains("~~~")) {
            Matcher indented = INDENTED.matcher(line);
            if (indented.matches()) {
                return new RepairedLine(line, indented.group(1).strip(), "", indented.start(1));
            }
            for (Pattern shared : List.of(AFTER_PROSE, AFTER_CODE)) {
                Matcher parts = shared.matcher(line);
                if (parts.matches()) {
                    return new RepairedLine(line, parts.group(2), parts.group(1).stripTrailing(), 0);
                }
            }
        }
        return new RepairedLine(line, line, "", 0);
    }

    /** A fence around a whole reply must be longer than those within it, and seldom is. */
    private static void lengthenWrapper(List<RepairedLine> lines) {
        int last = lines.size() - 1;
        if (last > 0
                && WRAPPER.matcher(lines.getFirst().parsed).matches()
                && lines.getLast().parsed.equals("```")) {
            for (int index : new int[] {0, last}) {
                RepairedLine line = lines.get(index);
                lines.set(index, new RepairedLine(line.written, "`" + line.parsed, line.before, line.indent));
            }
        }
    }
}
