package dev.shakedown.engine.check;

import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.reply.MarkdownReply;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a reply gives its final answer. The last mark counts, so a reply may change its mind. */
final class FinalAnswer {
    private static final int LONGEST = 4_000;

    /** A reply that is stuck in a loop has thousands. */
    private static final int MOST_MARKS = 50;

    private static final String EMPHASIS = "[*_\"]{0,4}";

    private static final String STATEMENT = "(?<!(?:if|whether|unless|that|why|hope) (?:the|my|this|your) )"
            + "(?<!(?:wrong|incorrect|short|common|tempting|previous|earlier|first|your) )(?<![a-z])"
            + "(?:answer|(?:correct|right|best) (?:option|choice))(?: (?:to|for) [^.\\n:]{1,80}?)?" + EMPHASIS
            + "(?:,? (?:here|therefore|then|thus),?)? (?:is|(?:would|should|must|will) be)(?![a-z])"
            + "(?! (?:correct|right|wrong|incorrect|based|consistent|reasonable|derived|supported|confirmed)\\b)"
            + "(?! (?:simple|straightforward|clear|obvious)[.!] )";
    private static final String CONCLUSION = "(?<!if |whether )(?<=that the )answer is(?![a-z])";
    private static final String LABEL = "(?<=^|[.!?,:] |[*_#>\"{(-] ?|(?:final|correct|best|the|my|so) )"
            + "(?<!(?-i:To) [a-z]{3,9} the )answer"
            + EMPHASIS + " ?[:=]|^[#*_ ]{0,10}(?:final )?answer" + EMPHASIS + " ?$";
    private static final String SIGN =
            "^#### (?=[^a-z\\n]{1,40}$)|<answer>|<\\|begin_of_box\\|>|\\\\(?:boxed|fbox) ?\\{|答案[是为:：]";
    private static final String CORRECTION = "\\b(?:actually|wait|correction|sorry|on (?:reflection|second thought))"
            + "[,:.!]?(?: (?:no[,.]? )?(?:(?:i (?:forgot|missed|misread|made)|that(?:'s| is| was) (?:wrong|not right))"
            + "[^.\\n]{0,60}[.,:] )?(?:it is|it's|it should be|make that|i meant?)"
            + "(?= \\S{1,30}(?: \\S{1,30})?(?:[.!] [^\\d\\n]{1,60})?\\z)"
            + "| (?:no,|actually,?)(?= \\S{1,30}\\z)|(?= \\S{1,30} is (?:correct|right)[.!]?\\z))";

    private static final Pattern MARK = Pattern.compile(
            "(?im)(?=[abcrfswo#*_ <\\\\答])(?:(?=[abcr])(?=answer|best|correct|right)(?:" + STATEMENT + "|" + CONCLUSION
                    + ")|(?=answer|^)(?:" + LABEL + ")|" + SIGN + "|(?<correction>" + CORRECTION + "))");

    private static final Pattern SUPPOSITION = Pattern.compile("(?:\\A|\\n|[.!?] )\\(?(?:If|Had) [^.\\n]*\\z");
    private static final Pattern RETRACTION = Pattern.compile("(?i)(?:i meant|make that)\\z");

    private static final Pattern LEAD = Pattern.compile(
            "(?:[*_]{1,3}(?=[\\s:]))?+[ :：]*+(?:as follows:)?+(?:[*_]{1,3}(?=\\s))?+\\s*+(?:(?:\\\\\\[|\\$\\$)\\s*+)?+");
    private static final String REASON = "| (?:because|since|although|whereas)\\b|, (?:as|while|though)\\b";
    private static final Pattern SENTENCE_END = Pattern.compile(
            "\\n|。|[.!?](?<!\\b(?:[A-Z]|St|Mt|Mrs?|Ms|Dr|Jr|vs)\\.)" + "(?=[*_\"')]{0,4} +[*_]{0,3}\\p{Lu})" + REASON);
    private static final Pattern PARAGRAPH_END = Pattern.compile("\\n\\s*\\n");
    private static final Pattern OPEN_STYLE = Pattern.compile("\\\\[a-z]+\\{[^{}]*\\z");
    private static final Pattern TAG_END = Pattern.compile("(?i)</answer>|<\\|end_of_box\\|>");
    private static final Pattern SPACES = Pattern.compile("(?<!\\d)\\h++|(?<=\\d)\\h++(?!\\d)");

    /** @param correction it may take back what came before, as in "wait, it is 14", if it holds a value */
    private record Mark(String text, boolean correction) {}

    private final String reply;
    private final List<MatchResult> marks;

    FinalAnswer(String reply) {
        this.reply = SPACES.matcher(WholeWords.normalizePunctuation(reply).replace("\r\n", "\n"))
                .replaceAll(" ")
                .strip();
        List<MatchResult> all = MARK.matcher(this.reply).results().toList().reversed();
        List<MatchResult> stated =
                all.stream().filter(mark -> !isSupposed(mark)).toList();
        this.marks = stated.isEmpty() ? all : stated;
    }

    /** "If one more failed, the answer would be 13" gives way to an answer that is stated. */
    private boolean isSupposed(MatchResult mark) {
        return mark.group().endsWith("would be")
                && SUPPOSITION
                        .matcher(reply)
                        .region(Math.max(0, mark.start() - 200), mark.start())
                        .find();
    }

    /** What the reply last marks as its answer, with its markup. */
    Optional<String> marked() {
        return marks().filter(mark -> !mark.correction()).map(Mark::text).findFirst();
    }

    /** The marked answer, or else the whole reply. */
    String text() {
        return marked().orElse(reply);
    }

    /** The value at the last mark that has one, or else the one that the whole reply comes to. */
    <T> Optional<T> finalValue(Function<String, Optional<T>> atMark, Function<String, Optional<T>> inReply) {
        return marks().flatMap(mark -> atMark.apply(mark.text()).stream())
                .findFirst()
                .or(() -> inReply.apply(reply));
    }

    private Stream<Mark> marks() {
        return marks.stream()
                .limit(MOST_MARKS)
                .map(mark -> new Mark(
                        after(mark).strip(),
                        mark.group("correction") != null
                                && !RETRACTION.matcher(mark.group()).find()))
                .filter(mark -> !mark.text().isEmpty());
    }

    private String after(MatchResult mark) {
        String rest = reply.substring(mark.end(), Math.min(reply.length(), mark.end() + LONGEST));
        if (mark.group().endsWith("{")) {
            return withinBraces(rest);
        }
        if (mark.group().endsWith(">")) {
            return upTo(TAG_END, rest);
        }
        if (OPEN_STYLE
                .matcher(reply)
                .region(Math.max(0, mark.start() - 40), mark.start())
                .find()) {
            rest = rest.replaceFirst("}", "");
        }
        Matcher lead = LEAD.matcher(rest);
        String skipped = lead.lookingAt() ? lead.group() : "";
        String answer = rest.substring(skipped.length());
        if (!skipped.contains("\n")) {
            return upTo(SENTENCE_END, answer);
        }
        return MarkdownReply.of(answer).blocks().stream()
                .findFirst()
                .filter(block -> block.lead().isEmpty())
                .map(FencedBlock::body)
                .orElseGet(() -> upTo(PARAGRAPH_END, answer));
    }

    private static String upTo(Pattern end, String text) {
        Matcher matcher = end.matcher(text);
        return matcher.find() ? text.substring(0, matcher.start()) : text;
    }

    private static String withinBraces(String text) {
        int depth = 1;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == '{') {
                depth++;
            } else if (text.charAt(at) == '}' && --depth == 0) {
                return text.substring(0, at);
            }
        }
        return text;
    }
}
