package dev.shakedown.engine.suite;

import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Spots near misses where other names are allowed, and so cannot simply be rejected. */
final class NearMisses {
    private static final DamerauLevenshteinDistance ONE_EDIT = new DamerauLevenshteinDistance(1);

    private NearMisses() {}

    /** Whether the two differ only by letter case and at most one typing mistake. */
    static boolean isMisspelling(String written, String meant) {
        return ONE_EDIT.apply(written.toLowerCase(Locale.ROOT), meant) >= 0;
    }
}
