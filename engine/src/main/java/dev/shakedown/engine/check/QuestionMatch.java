package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import java.util.List;
import java.util.Optional;

/** How a question's reply is compared with its accepted answers. */
public enum QuestionMatch {
    /** Each accepted answer by what it is: a number, an option, yes or no, or other text. */
    DEFAULT,
    NUMBER,
    CHOICE,
    JUDGE,
    CONTAINS,
    EQUALS,
    REGEX;

    /** Why the text cannot be expected in this way, if it cannot. */
    public Optional<String> problem(String expected, String prompt) {
        if (this == NUMBER && NumberMatch.whole(expected).isEmpty()) {
            return Optional.of("'expected' must be a number such as 1234.5, not " + ShownValues.value(expected));
        }
        if (this == CHOICE
                && YesOrNo.meaning(expected).isEmpty()
                && LetteredOptions.listedIn(prompt).named(expected).isEmpty()) {
            return Optional.of(
                    "'expected' must be the letter or text of an option, not " + ShownValues.value(expected));
        }
        return this == REGEX ? Regexes.problem(expected) : Optional.empty();
    }

    /** Whether it takes what is expected letter for letter. */
    public boolean isLiteral() {
        return this == CONTAINS || this == EQUALS || this == REGEX;
    }

    /**
     * It costs nothing until it runs.
     *
     * @param choices empty unless the question has that field
     */
    public Check check(List<String> accepted, String prompt, List<String> choices) {
        return this == JUDGE
                ? new JudgeCheck("The answer agrees with this reference answer, or does what it asks. Its wording may"
                        + " differ.\n" + String.join("\nOr with this one:\n", accepted))
                : new QuestionCheck(this, accepted, prompt, choices);
    }
}
