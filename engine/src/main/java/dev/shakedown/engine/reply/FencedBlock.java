package dev.shakedown.engine.reply;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A fenced block of a Markdown reply.
 *
 * @param lead the lines of prose since the block before, without the blank ones
 * @param info what follows the opening fence
 * @param closed false if the reply stops inside it
 */
public record FencedBlock(List<String> lead, String info, String body, boolean closed) {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** Writes a text as a block, in a fence that is longer than any run of backticks within it. */
    public static String write(String language, String text) {
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + language + "\n" + text + (text.isEmpty() || text.endsWith("\n") ? "" : "\n") + fence;
    }

    /** The first word of the info string. */
    public String language() {
        return info.split("[\\s:{]", 2)[0].toLowerCase(Locale.ROOT);
    }

    /** The last line of prose before it, or "". */
    public String above() {
        return lead.isEmpty() ? "" : lead.getLast();
    }
}
