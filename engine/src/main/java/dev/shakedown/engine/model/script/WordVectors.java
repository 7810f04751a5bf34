package dev.shakedown.engine.model.script;

import java.util.Locale;
import java.util.regex.Pattern;

/** The scripted contestants' stand-in for embeddings: texts are close as far as they share words. */
public final class WordVectors {
    private static final int DIMENSIONS = 256;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");

    private WordVectors() {}

    /** Of length 1, unless the text has no word. */
    public static float[] of(String text) {
        float[] vector = new float[DIMENSIONS];
        WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .forEach(word -> vector[Math.floorMod(word.group().hashCode(), DIMENSIONS)]++);
        double squares = 0;
        for (float count : vector) {
            squares += count * count;
        }
        for (int at = 0; squares > 0 && at < DIMENSIONS; at++) {
            vector[at] /= (float) Math.sqrt(squares);
        }
        return vector;
    }
}
