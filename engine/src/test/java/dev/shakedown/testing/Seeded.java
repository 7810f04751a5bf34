package dev.shakedown.testing;

import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Property tests whose every round can be run again from its seed. */
public final class Seeded {
    /** {@code -Dshakedown.tests.rounds} asks for a longer search. */
    private static final int ROUNDS = Integer.getInteger("shakedown.tests.rounds", 300);

    public interface Property {
        void check(RandomGenerator random) throws Exception;
    }

    private Seeded() {}

    public static void check(Property property) {
        for (int seed = 0; seed < ROUNDS; seed++) {
            try {
                property.check(new SplittableRandom(seed));
            } catch (Exception | AssertionError e) {
                throw new AssertionError("with seed " + seed + ": " + e, e);
            }
        }
    }

    public static String pick(RandomGenerator random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Up to so many pieces, in any order. */
    public static String jumble(RandomGenerator random, int most, String... pieces) {
        return numbered(random.nextInt(most + 1), unused -> pick(random, pieces));
    }

    public static String numbered(int count, IntFunction<String> piece) {
        return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
    }
}
