package dev.shakedown.results.failures;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the engine's own wording in a reason. */
final class ReasonWording {
    private static final Pattern CHECK =
            Pattern.compile("check '(.*?)' (?:failed|gave no verdict)(?:: |$)", Pattern.DOTALL);
    private static final Pattern UNREADABLE_ANSWER = Pattern.compile("the answer (?:is not JSON|holds no number); ");
    private static final Pattern CALL_TIMED_OUT = Pattern.compile(
            "the provider '[^']*' failed(?:: no (?:whole reply|progress) within the | \\(HTTP (?:408|504|524): )");

    /** Quoted values, identifiers and numbers, which differ between like failures. An HTTP status does not. */
    private static final Pattern PARTICULAR =
            Pattern.compile("(\"[^\"]*+\")|(?<![\\w-])(?<!HTTP )(?=[\\w-]*\\d)[\\w-]++(?:[.,:]\\d\\w*+)*+");

    private static final int LONGEST_LINE = 400;
    private static final int LONGEST_SIGNATURE = 200;

    private ReasonWording() {}

    /** The name of the check that gave the reason. */
    static Optional<String> check(Failure failure) {
        Matcher check = CHECK.matcher(failure.reason());
        return check.lookingAt() ? Optional.of(check.group(1)) : Optional.empty();
    }

    /** Whether a check could not find in the answer the form that it compares. */
    static boolean unreadableAnswer(Failure failure) {
        String reason = failure.reason();
        Matcher check = CHECK.matcher(reason);
        return check.lookingAt()
                && UNREADABLE_ANSWER
                        .matcher(reason)
                        .region(check.end(), reason.length())
                        .lookingAt();
    }

    static boolean callTimedOut(Failure failure) {
        return CALL_TIMED_OUT.matcher(failure.reason()).find();
    }

    /** Whether the provider answered with an error in place of a reply. */
    static boolean rejectedRequest(Failure failure) {
        return failure.reason().startsWith("a content filter stopped the request")
                || failure.reason().startsWith("the server could not parse");
    }

    static boolean ranOutInModelCall(Failure failure) {
        return failure.reason().endsWith("in a call to the model");
    }

    /** What like failures share: their check, or else their diagnostic's first line without its particulars. A skip keeps them, as they name what is lacking. */
    static String signature(Failure failure) {
        if (failure.status() == TrialStatus.SKIPPED) {
            return Texts.abridge(failure.reason(), LONGEST_LINE);
        }
        return check(failure).map(name -> "check '" + name + "'").orElseGet(() -> {
            String line = failure.reason().lines().findFirst().orElse("");
            String general = PARTICULAR
                    .matcher(line.substring(0, Math.min(line.length(), LONGEST_LINE)))
                    .replaceAll(found -> found.group(1) == null ? "#" : "\"...\"");
            return Texts.abridge(general, LONGEST_SIGNATURE);
        });
    }
}
