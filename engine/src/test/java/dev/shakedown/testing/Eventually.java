package dev.shakedown.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for something that another thread or process brings about. The limit only keeps a broken test from hanging. */
public final class Eventually {
    private Eventually() {}

    public static void holds(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + Duration.ofMinutes(3).toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("the condition never came true");
            }
            Thread.sleep(10);
        }
    }
}
