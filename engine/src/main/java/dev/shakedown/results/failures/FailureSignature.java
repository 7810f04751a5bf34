package dev.shakedown.results.failures;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.regex.Pattern;

/** What like failures share, by which they are grouped. */
final class FailureSignature {
    /** Quoted values, identifiers and numbers, which differ between like failures. An HTTP status does not. */
    private static final Pattern PARTICULAR =
            Pattern.compile("(\"[^\"]*+\")|(?<![\\w-])(?<!HTTP )(?=[\\w-]*\\d)[\\w-]++(?:[.,:]\\d\\w*+)*+");

    private static final int LONGEST_LINE = 400;
    private static final int LONGEST_SIGNATURE = 200;

    private FailureSignature() {}

    /** Its check, or else its reason's first line without the particulars. A skip keeps them, as they name what is lacking. */
    static String of(Failure failure) {
        if (failure.status() == TrialStatus.SKIPPED) {
            return Texts.abridge(failure.reason(), LONGEST_LINE);
        }
        if (failure.check() != null) {
            return "check '" + failure.check() + "'";
        }
        String line = failure.reason().lines().findFirst().orElse("");
        String general = PARTICULAR
                .matcher(line.substring(0, Math.min(line.length(), LONGEST_LINE)))
                .replaceAll(found -> found.group(1) == null ? "#" : "\"...\"");
        return Texts.abridge(general, LONGEST_SIGNATURE);
    }
}
