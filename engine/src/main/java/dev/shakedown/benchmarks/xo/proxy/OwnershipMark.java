package dev.shakedown.benchmarks.xo.proxy;

import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Labels what one trial makes, in the very call that makes it. VMs carry it as a tag. Networks and cloud configurations
 * cannot be made with tags, so their description or name ends in it. Trials never see it.
 */
public record OwnershipMark(String tag) {
    private static final String PREFIX = "shakedown:";
    private static final Pattern FORM = Pattern.compile(PREFIX + "\\p{XDigit}{32}");

    /** Cleanup trusts the tag, so nothing but a tag of our own making is taken for one. */
    public OwnershipMark {
        if (!FORM.matcher(tag).matches()) {
            throw new IllegalArgumentException("'" + tag + "' is not a trial's tag");
        }
    }

    /** Not seeded: two models, or two attempts, meet the same trial. */
    public static OwnershipMark random() {
        return new OwnershipMark(PREFIX + UUID.randomUUID().toString().replace("-", ""));
    }

    static boolean isReserved(String tag) {
        return tag.startsWith(PREFIX);
    }

    String append(String text) {
        return text + suffix();
    }

    boolean ends(String text) {
        return text.endsWith(suffix());
    }

    String strip(String text) {
        return ends(text) ? text.substring(0, text.length() - suffix().length()) : text;
    }

    private String suffix() {
        return " [" + tag + "]";
    }
}
