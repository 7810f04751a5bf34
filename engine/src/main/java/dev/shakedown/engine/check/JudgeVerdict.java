package dev.shakedown.engine.check;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the verdict that a judge gives, among those that it only mentions. It would rather find none than guess. */
final class JudgeVerdict {
    private static final int LONGEST_SENTENCE = 500;
    private static final Pattern FORMATTING = Pattern.compile("[\\p{Cf}*_`\"“”\\\\]|</?\\w{1,10}>");

    /** A line that ends in a colon runs on into the next. */
    private static final Pattern SENTENCE_START = Pattern.compile("(?s)\\A.*(?:[.!?]\\s|[^:\\s]\\h*+\\R)");

    private static final Pattern SUPPOSED = Pattern.compile(
            "\\b(?:would|could|might|if|unless|had|were|otherwise|at first|initially|example|asked to|told to)\\b|['’]d\\b");

    /** What may stand before a verdict in its sentence: nothing, a label, or words that conclude. */
    private static final Pattern CONCLUDES =
            Pattern.compile("(?s)\\P{L}*+|.*(?:[:\\p{Pd}→]|\\b(?:so|therefore|thus|hence"
                    + "|final|boxed|text|(?:verdict|answer|result|grade) is))\\P{L}*+");

    private static final Pattern WOULD = Pattern.compile(" ++(?:would|could|might)\\b");
    private static final Pattern HEDGED =
            Pattern.compile("[ ,(]*+(?:\\?|[/|] *+(?:pass|fail)|(?:or|if|only if|unless)\\b)");

    private JudgeVerdict() {}

    /**
     * @param reply without its reasoning
     * @param hash what follows "VERDICT-" in the mark
     * @return whether the last real verdict is a pass; empty if there is none, or it is neither pass nor fail, or the
     *     judge goes on to contradict it
     */
    static Optional<Boolean> read(String reply, String hash) {
        String text = FORMATTING
                .matcher(Normalizer.normalize(reply, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        Matcher marked = Pattern.compile("verdict[\\p{Pd}− ]{0,3}" + hash + "[^\\p{L}\\p{N}]{0,20}+(\\p{L}*+)")
                .matcher(text);
        Optional<Boolean> verdict = Optional.empty();
        while (marked.find()) {
            String before = SENTENCE_START
                    .matcher(text.substring(Math.max(0, marked.start() - LONGEST_SENTENCE), marked.start()))
                    .replaceFirst("");
            Matcher after = WOULD.matcher(text).region(marked.end(), text.length());
            if (SUPPOSED.matcher(before).find() || after.lookingAt()) {
                continue;
            }
            Optional<Boolean> said = switch (marked.group(1)) {
                case "pass", "passed", "passes" -> Optional.of(true);
                case "fail", "failed", "fails" -> Optional.of(false);
                default -> Optional.empty();
            };
            boolean given = CONCLUDES.matcher(before).matches()
                    && !HEDGED.matcher(text).region(marked.end(), text.length()).lookingAt();
            if (given) {
                verdict = said;
            } else if (!said.equals(verdict)) {
                verdict = Optional.empty();
            }
        }
        return verdict;
    }
}
