package dev.shakedown.engine.decision;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The shuffled order in which a sweep goes through its tasks. Stored sweeps rest on it, so it never changes. */
public final class DrawnOrder {
    private DrawnOrder() {}

    /** The tasks' positions. */
    public static int[] of(int tasks, long seed) {
        List<Integer> shuffled =
                new ArrayList<>(IntStream.range(0, tasks).boxed().toList());
        Collections.shuffle(shuffled, new Random(seed));
        return shuffled.stream().mapToInt(Integer::intValue).toArray();
    }
}
