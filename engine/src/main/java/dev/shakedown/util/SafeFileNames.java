package dev.shakedown.util;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each model or task a name that is safe in a path, and its own even where letter case does not count. */
public final class SafeFileNames {
    private static final int LONGEST = 80;

    private final Map<Integer, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** Safe in a path, though another name may give the same. */
    public static String safe(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9_.-]|^\\.", "_");
        return safe.substring(0, Math.min(LONGEST, safe.length()));
    }

    public String of(int position, String name) {
        return given.computeIfAbsent(position, unused -> {
            String stem = safe(name);
            String unique = stem;
            for (int number = 2; !taken.add(unique.toLowerCase(Locale.ROOT)); number++) {
                unique = stem + "-" + number;
            }
            return unique;
        });
    }
}
