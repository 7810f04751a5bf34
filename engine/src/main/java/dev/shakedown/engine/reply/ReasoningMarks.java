package dev.shakedown.engine.reply;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out the reasoning that some servers leave in a reply's text, between marks that differ by model. */
public final class ReasoningMarks {
    private static final String TAG = "(?:(?:\\w{1,10}:)?think|thinking|reasoning|thoughts?)";
    private static final String HARMONY_START = "(?:<\\|start\\|>assistant)?<\\|channel\\|>";

    /** A mark opens reasoning, closes it, or only frames the answer. */
    private static final Pattern MARK = Pattern.compile(
            "(?=[<\\[◁])(?:(?<opens><" + TAG + ">|\\[THINK]|◁think▷|<\\|channel>thought|"
                    + HARMONY_START + "analysis<\\|message\\|>"
                    + "|<\\|(?:begin_of_thought|start_thinking|inner_prefix)\\|>)"
                    + "|(?<closes></" + TAG + ">|\\[/THINK]|◁/think▷|<channel\\|>|\\[BEGIN FINAL RESPONSE]|"
                    + HARMONY_START + "final ?(?:<\\|constrain\\|> ?\\w++)?<\\|message\\|>"
                    + "|<\\|(?:end_of_thought|end_thinking|inner_suffix)\\|>)"
                    + "|<\\|(?:(?:begin|end)_of_solution|(?:start|end)_response|return|end)\\|>|\\[END FINAL RESPONSE])",
            Pattern.CASE_INSENSITIVE);

    /** Marks that are plain words count only as a pair that starts the reply: Harmony without its tokens, and Granite. */
    private static final Pattern IN_WORDS = Pattern.compile(
            "(?s)analysis.*?assistantfinal|Here(?: is|'s) my thought process:.*?Here(?: is|'s) my response:");

    /** Inline code, a string in JSON or a configuration, or a short quotation. */
    private static final Pattern QUOTED = Pattern.compile("(?<!`)`[^`\\n]{1,500}+`(?!`)"
            + "|\"(?<=[{\\[,:=]\\s{0,40}\")(?:[^\"\\\\\\n]++|\\\\.)*+\"(?=[ \\t]*+(?:[,:}\\]\\r\\n]|\\z))"
            + "|(?<![^\\s(\\[=*])[\"'“‘][<\\[◁][^\\s\"'”’]{1,60}+[\"'”’]");

    /** What follows a mark that a sentence only speaks of. */
    private static final Pattern SPOKEN_OF = Pattern.compile(
            "[.,;)](?:\\s|\\z)|(?<=(?::| is) \\S{1,30})\\z|(?: and | ?(?:\\.\\.\\.|…) ?)[<\\[]/\\w++[>\\]]| (?:tag|token|block|element|mark(?:er)?)s?\\b");

    /** An answer that is one XML element, in which these tags are ordinary names. */
    private static final Pattern DOCUMENT =
            Pattern.compile("(?s)(?:<\\?xml[^>]*+>\\s*+)?<(?!" + TAG + ">)([\\w:.-]++)[^>]*+>.*</\\1>");

    private static final Pattern ORDINARY_NAME = Pattern.compile("(?i)</?(?:reasoning|thoughts?)>");

    private ReasoningMarks() {}

    /**
     * A mark that is never closed hides the rest, and one that was never opened hides what came before it. A mark that
     * is quoted, spoken of or in a fenced block is part of the answer.
     */
    public static String remove(String reply) {
        String text = reply.strip();
        Matcher inWords = IN_WORDS.matcher(text);
        text = inWords.lookingAt() ? text.substring(inWords.end()).strip() : text;
        if (!MARK.matcher(text).find()) {
            return text;
        }
        text = afterOpeningReasoning(text);
        BitSet quoted = quoted(text);
        BitSet fenced = fenced(text);
        boolean document = DOCUMENT.matcher(text).matches();
        StringBuilder visible = new StringBuilder();
        boolean reasoning = false;
        int kept = 0;
        int position = 0;
        for (Matcher mark = MARK.matcher(text); mark.find(); ) {
            Matcher spokenOf =
                    SPOKEN_OF.matcher(text).useTransparentBounds(true).region(mark.end(), text.length());
            if (!reasoning && mark.start() > 0 && text.charAt(mark.start() - 1) == ' ' && spokenOf.lookingAt()) {
                quoted.set(mark.start(), spokenOf.end());
            }
            if (quoted.get(mark.start())
                    || (!reasoning && fenced.get(mark.start()))
                    || (document && ORDINARY_NAME.matcher(mark.group()).matches())) {
                continue;
            }
            if (!reasoning) {
                visible.append(text, position, mark.start());
            }
            if (mark.group("opens") != null) {
                kept = visible.length();
                reasoning = true;
            } else if (mark.group("closes") != null) {
                visible.setLength(kept);
                reasoning = false;
            }
            position = mark.end();
        }
        return (reasoning ? visible : visible.append(text, position, text.length()))
                .toString()
                .strip();
    }

    /** This goes first, so that a fence left open in a draft has no bearing on the answer. */
    private static String afterOpeningReasoning(String text) {
        Matcher mark = MARK.matcher(text);
        if (!mark.lookingAt() || mark.group("opens") == null) {
            return text;
        }
        BitSet quoted = quoted(text);
        while (mark.find()) {
            if (mark.group("closes") != null && !quoted.get(mark.start())) {
                return text.substring(mark.end()).strip();
            }
        }
        return "";
    }

    private static BitSet quoted(String text) {
        BitSet characters = new BitSet();
        QUOTED.matcher(text).results().forEach(match -> characters.set(match.start(), match.end()));
        return characters;
    }

    private static BitSet fenced(String text) {
        BitSet characters = new BitSet();
        MarkdownReply markdown = MarkdownReply.of(text);
        int start = 0;
        int number = 0;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            characters.set(start, start + line.length(), markdown.encloses(number++));
            start += line.length() + (text.startsWith("\r\n", start + line.length()) ? 2 : 1);
        }
        return characters;
    }
}
