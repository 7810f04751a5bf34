package dev.shakedown.util.input;

import java.util.Locale;

/** The names of columns and fields, which people type in any letter case. */
public final class FieldNames {
    private FieldNames() {}

    /** In lower case and without space at its ends. A Turkish spreadsheet changes the case of id to İD, and of ID to ıd. */
    public static String fold(String written) {
        return written.replace('\u00A0', ' ')
                .replace('İ', 'i')
                .replace('ı', 'i')
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
