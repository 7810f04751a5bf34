package dev.shakedown.engine.suite;

import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the answers of a data set that was not written for Shakedown, which may be working or an option's number. */
final class PublishedAnswers {
    private static final Pattern WORKING = Pattern.compile("<<[^<>]{1,80}=[^<>]{1,40}>>|\\n####|\\\\boxed\\{");
    private static final Pattern STEP =
            Pattern.compile("\\S\\s*\\n\\s*\\S|[\\d)] ?= ?\\$?-?\\d|(?i)\\b(?:answer is|answer:|therefore)");
    private static final int WORDS_WITH_A_STEP = 12;
    private static final int WORDS_OF_PROSE = 40;

    private boolean allAreTexts = true;
    private boolean hasZero;
    private boolean hasLast;
    private boolean anyIsNoPosition;

    /** Whether no reply could be expected to hold this text. */
    static boolean isWorking(String answer) {
        int words = new StringTokenizer(answer).countTokens();
        return WORKING.matcher(answer).find()
                || words >= WORDS_OF_PROSE
                || (words >= WORDS_WITH_A_STEP && STEP.matcher(answer).find());
    }

    static boolean isNumber(String answer) {
        return answer.matches("\\d{1,2}");
    }

    /** Takes note of one of a file's answers. */
    void add(String answer, List<String> choices) {
        allAreTexts &= choices.contains(answer);
        int number = isNumber(answer) ? Integer.parseInt(answer) : Integer.MAX_VALUE;
        hasZero |= number == 0;
        hasLast |= number == choices.size();
        anyIsNoPosition |= number > choices.size();
    }

    /**
     * What the file's answers count from, going by all of them.
     *
     * @param usual what the layout implies, if anything
     * @return empty if they are the options' own texts
     * @throws RowProblem if they could be read in two ways
     */
    Optional<Integer> firstNumber(@Nullable Integer usual) {
        if (anyIsNoPosition) {
            return Optional.empty();
        }
        if (usual != null && !hasLast) {
            return Optional.of(usual);
        }
        if (allAreTexts || hasZero == hasLast) {
            throw new RowProblem(
                    "the answers are numbers, and it is unclear which options they mean. For positions, give 'expected'"
                            + " a 'counts_from' of 0 or 1 under 'questions' in a suite.yaml; for the options' own texts, name the field 'expected'");
        }
        return Optional.of(hasZero ? 0 : 1);
    }
}
