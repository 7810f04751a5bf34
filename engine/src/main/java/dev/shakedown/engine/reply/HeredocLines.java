package dev.shakedown.engine.reply;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where the heredocs among a reply's lines end. A fence within one is text. */
final class HeredocLines {
    private static final Pattern START = Pattern.compile("<<-?(\\w++)\\s*+$");

    /** Each heredoc that never ends costs a pass over the rest of the reply. After so many, none is looked into. */
    private static final int MOST_PASSES = 20;

    private final List<String> lines;
    private long charactersLeft;

    HeredocLines(List<String> lines) {
        this.lines = lines;
        this.charactersLeft = MOST_PASSES
                * lines.stream().mapToLong(line -> line.length() + 1).sum();
    }

    /**
     * @return the last line of the heredoc that starts on this line; the line itself if none starts there, or if it is
     *     never ended, or only in a later block
     */
    int end(int start) {
        Matcher heredoc = START.matcher(lines.get(start).strip());
        if (!heredoc.find()) {
            return start;
        }
        String word = heredoc.group(1);
        boolean inInnerFence = false;
        for (int index = start + 1; index < lines.size() && charactersLeft > 0; index++) {
            charactersLeft -= lines.get(index).length() + 1;
            String line = lines.get(index).strip();
            if (line.equals(word)) {
                return inInnerFence ? start : index;
            }
            if (line.endsWith(word) && START.matcher(line).find()) {
                return start;
            }
            inInnerFence ^= line.startsWith("```") || line.startsWith("~~~");
        }
        return start;
    }
}
