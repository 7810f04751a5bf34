package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Passes a reply that gives any of a question's accepted answers, and says what it took as the answer. */
record QuestionCheck(QuestionMatch match, List<String> accepted, String prompt, List<String> choices) implements Check {
    private static final Pattern EITHER = Pattern.compile("(?i)\\W{0,4}(?:it(?: is|'s) )?either [^.\\n]{1,80} or ");

    /** @param taken follows "the answer" in a sentence */
    private record Interpretation(boolean right, String taken, boolean unreadable) {
        Interpretation(boolean right, String taken) {
            this(right, taken, false);
        }

        CheckVerdict failure(String expected) {
            String detail = "the answer " + taken + "; expected " + Texts.abridge(expected, 600);
            return unreadable ? CheckVerdict.unreadableAnswer(detail) : CheckVerdict.fail(detail);
        }
    }

    @Override
    public CheckVerdict check(Evidence evidence) {
        String reply = evidence.answer();
        if (match.isLiteral()) {
            return checkLiterally(reply);
        }
        FinalAnswer answer = new FinalAnswer(reply);
        List<Interpretation> interpretations =
                accepted.stream().map(expected -> read(answer, expected)).toList();
        String expected = accepted.stream().map(ShownValues::value).collect(Collectors.joining(" or "));
        return interpretations.stream()
                .filter(Interpretation::right)
                .findFirst()
                .map(interpretation -> ShownValues.pass("the answer " + interpretation.taken()))
                .orElseGet(() -> interpretations.getFirst().failure(expected));
    }

    private CheckVerdict checkLiterally(String reply) {
        MatchKind how = MatchKind.valueOf(match.name());
        List<Optional<String>> reasons = accepted.stream()
                .map(expected -> how == MatchKind.EQUALS
                        ? how.mismatch(WholeWords.plain(reply), WholeWords.plain(expected), false)
                        : how.mismatch(reply, expected, how == MatchKind.CONTAINS))
                .toList();
        if (reasons.contains(Optional.<String>empty())) {
            return ShownValues.pass("the answer", reply);
        }
        String reason = reasons.stream().flatMap(Optional::stream).collect(Collectors.joining(" and "));
        return CheckVerdict.fail(ShownValues.mismatch("the answer", reason, reply));
    }

    private Interpretation read(FinalAnswer answer, String expected) {
        if (!choices.isEmpty() && match != QuestionMatch.NUMBER) {
            return option(answer, new LetteredOptions(choices), expected);
        }
        Optional<WrittenNumber> number = NumberMatch.whole(expected);
        if (number.isPresent() && match != QuestionMatch.CHOICE) {
            return NumberMatch.finalValue(answer)
                    .map(found -> new Interpretation(NumberMatch.isSame(found, number.get()), takenAs(found.text())))
                    .orElse(new Interpretation(false, "holds no number", true));
        }
        Optional<Boolean> side = YesOrNo.meaning(expected);
        if (side.isPresent()) {
            List<String> words = expected.matches("(?i)yes|no") ? List.of("yes", "no") : List.of("true", "false");
            return YesOrNo.finalValue(answer)
                    .map(found -> new Interpretation(found.equals(side.get()), takenAs(words.get(found ? 0 : 1))))
                    .orElse(new Interpretation(false, "settles on neither " + String.join(" nor ", words)));
        }
        LetteredOptions listed = LetteredOptions.listedIn(prompt);
        // A small letter by itself may be a flag or a variable.
        boolean isOption = LetteredOptions.label(expected).isPresent()
                && (listed.texts().isEmpty()
                        ? !expected.matches("[a-z]")
                        : listed.named(expected).isPresent());
        if (isOption || match == QuestionMatch.CHOICE) {
            return option(answer, listed, expected);
        }
        return new Interpretation(
                WholeWords.answers(answer.text(), expected, true)
                        && (expected.contains(" or ")
                                || !EITHER.matcher(answer.text()).lookingAt()),
                answer.marked().map(QuestionCheck::takenAs).orElse("is " + ShownValues.value(answer.text())));
    }

    private static Interpretation option(FinalAnswer answer, LetteredOptions options, String expected) {
        Optional<String> wanted = options.named(expected);
        return options.finalValue(answer)
                .map(found -> new Interpretation(wanted.equals(Optional.of(found)), takenAs(found)))
                .orElse(new Interpretation(false, "settles on no option"));
    }

    private static String takenAs(String text) {
        return "was taken as " + ShownValues.value(text);
    }
}
