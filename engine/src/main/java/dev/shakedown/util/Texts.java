package dev.shakedown.util;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Shapes text for people. */
public final class Texts {
    /** Comparing two names costs the product of their lengths. */
    private static final int LONGEST_COMPARED = 200;

    private Texts() {}

    /** An enum constant as files and reports spell it. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> E constant(Class<E> type, String label) {
        return Enum.valueOf(type, label.toUpperCase(Locale.ROOT));
    }

    /** Each constant by its {@link #label}. */
    public static <E extends Enum<E>> Map<String, E> byLabel(Class<E> type) {
        return EnumSet.allOf(type).stream().collect(Collectors.toUnmodifiableMap(Texts::label, constant -> constant));
    }

    /** As one word that a shell takes literally. */
    public static String shellWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** "1 task", "2 tasks". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Keeps about {@code limit} characters, from both ends, and says how many are left out. */
    public static String abridge(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int head = limit / 2;
        int tail = text.length() - limit / 2;
        head -= Character.isLowSurrogate(text.charAt(head)) ? 1 : 0;
        tail += Character.isLowSurrogate(text.charAt(tail)) ? 1 : 0;
        return text.substring(0, head) + " [" + count(tail - head, "character") + " left out] " + text.substring(tail);
    }

    /** Ends a message about an unknown name: the nearest known one if it is near, or else some of them. */
    public static String suggest(String unknown, Collection<String> known) {
        if (known.isEmpty()) {
            return "";
        }
        String wanted = unknown.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = name -> Math.max(wanted.length(), name.length()) > LONGEST_COMPARED
                ? Integer.MAX_VALUE
                : LevenshteinDistance.getDefaultInstance().apply(wanted, name.toLowerCase(Locale.ROOT));
        String nearest =
                Collections.min(known, Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()));
        if (distance.applyAsInt(nearest) <= Math.max(2, unknown.length() / 3)) {
            return "; did you mean '" + nearest + "'?";
        }
        return "; expected one of: " + known.stream().sorted().limit(20).collect(Collectors.joining(", "))
                + (known.size() > 20 ? ", ..." : "");
    }
}
