package dev.shakedown.engine.reply;

import java.util.List;
import java.util.Locale;

/**
 * A fenced block of a Markdown reply.
 *
 * @param lead the lines of prose since the block before, without the blank ones
 * @param info what follows the opening fence
 * @param closed false if the reply stops inside it
 */
public record FencedBlock(List<String> lead, String info, String body, boolean closed) {
    /** The first word of the info string. */
    public String language() {
        return info.split("[\\s:{]", 2)[0].toLowerCase(Locale.ROOT);
    }

    /** The last line of prose before it, or "". */
    public String above() {
        return lead.isEmpty() ? "" : lead.getLast();
    }
}
