package dev.shakedown.results.dotai;

import dev.shakedown.results.failures.FailureCategory;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the kind of a failure from its error messages. */
final class FailureKinds {
    private static final Pattern ASSERTION = Pattern.compile("(?i)assert|^expected\\b");
    private static final Pattern TIMEOUT = Pattern.compile("(?i)timed out|time-?out|ETIMEDOUT");
    private static final Pattern CONTEXT = Pattern.compile(
            "(?i)context[ _](?:length|window)|(?:prompt|input|request) (?:is )?too (?:long|large)|token limit");
    private static final Pattern API = Pattern.compile(
            "(?i)API ?(?:call ?)?error|rate[ _-]?limit|too many requests|overloaded|insufficient.quota|exceeded your current quota"
                    + "|API key|(?:HTTP|status(?: code)?):? (?:429|529)\\b");
    private static final Pattern INFRASTRUCTURE = Pattern.compile(
            "(?i)hook timed out|command failed: (?:kubectl|helm|kind|docker)|kubectl\\b[^\\n]{0,500}\\bfailed|ECONNREFUSED|ENOTFOUND|connection refused"
                    + "|unable to connect to the server|waiting for the condition|kubeconfig");
    private static final Pattern FORMATTING =
            Pattern.compile("(?i)not valid JSON|in JSON at|end of JSON|no JSON|invalid JSON|failed to parse");

    /** Stack frames, and the side of a difference that the test wished for. */
    private static final Pattern NOT_OBSERVED = Pattern.compile("\\s*(?:at |❯ |- )");

    private FailureKinds() {}

    /** An assertion that only mentions a timeout is not one, and neither is a hook's or a cluster's own. */
    static FailureCategory of(JunitCase.TestFailure failure) {
        String headline = failure.type() + " " + failure.message();
        boolean assertion = ASSERTION.matcher(failure.type()).find()
                || ASSERTION.matcher(failure.message()).lookingAt();
        String observed = failure.detail()
                .lines()
                .filter(line -> !NOT_OBSERVED.matcher(line).lookingAt())
                .collect(Collectors.joining("\n"));
        if (CONTEXT.matcher(observed).find()) {
            return FailureCategory.CONTEXT_LIMIT;
        }
        if (API.matcher(observed).find()) {
            return FailureCategory.API;
        }
        // What an assertion received is often a model's own account of a broken cluster.
        if (INFRASTRUCTURE.matcher(assertion ? headline : observed).find()) {
            return FailureCategory.INFRASTRUCTURE;
        }
        if (!assertion && TIMEOUT.matcher(headline).find()) {
            return FailureCategory.TIMEOUT;
        }
        return FORMATTING.matcher(observed).find() ? FailureCategory.FORMATTING : FailureCategory.CAPABILITY;
    }

    /** @param error the output of a call that failed */
    static FailureCategory ofCall(String error) {
        if (CONTEXT.matcher(error).find()) {
            return FailureCategory.CONTEXT_LIMIT;
        }
        return TIMEOUT.matcher(error).find() ? FailureCategory.TIMEOUT : FailureCategory.API;
    }
}
