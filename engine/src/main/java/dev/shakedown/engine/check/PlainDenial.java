package dev.shakedown.engine.check;

import java.util.regex.Pattern;

/** Tells whether a reply names something only to rule it out. */
final class PlainDenial {
    private static final int REACH = 60;
    private static final String GAP = "[ *_`\"'($]{1,8}";

    private static final Pattern BEFORE = Pattern.compile("(?i)(?:\\b(?:not|cannot|never|neither|nor|rather than"
            + "|instead of|no longer|rules? out|eliminate)|n't)(?:" + GAP
            + "(?:be|in|the|an?|called|option|choice|actually|really|say|think it is|think it's"
            + "|(?:determine|tell|know|sure) (?:whether|if) it(?: is|'s))){0,3}" + GAP + "\\z");
    private static final Pattern AFTER = Pattern.compile("(?i)[*_`\"')$]{0,8} (?:is (?:wrong|incorrect)"
            + "|(?:is not|isn't)(?: (?:it|correct|right|the (?:answer|correct|right|one))\\b| the \\w+[.;]|[.,;]))");

    private PlainDenial() {}

    /** Whether the text denies what stands from {@code start} to {@code end}. */
    static boolean covers(String text, int start, int end) {
        return BEFORE.matcher(text)
                        .region(Math.max(0, start - REACH), start)
                        .useTransparentBounds(true)
                        .find()
                || AFTER.matcher(text).region(end, text.length()).lookingAt();
    }
}
