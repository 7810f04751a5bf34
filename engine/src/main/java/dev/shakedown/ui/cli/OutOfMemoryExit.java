package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.app.UncaughtFailures;
import dev.shakedown.engine.sweep.HeapWatch;
import dev.shakedown.util.HeapUsage;
import java.time.Duration;

/** Ends the process if a lack of memory has left it unable to stop in order. A sweep outlives that, as it does a kill. */
final class OutOfMemoryExit {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** Encoded while there is room to. */
    private static final byte[] MESSAGE =
            "shakedown: out of memory; stored results are kept. Resume with more, as in SHAKEDOWN_JAVA_OPTS=-Xmx4g\n"
                    .getBytes(UTF_8);

    private OutOfMemoryExit() {}

    static void install() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (HeapUsage.noteIfExhausted(failure)) {
                exit();
            }
            UncaughtFailures.log(failure);
        });
        Thread.ofPlatform().name("memory-watch").daemon().start(OutOfMemoryExit::exitWhenStuck);
    }

    private static void exitWhenStuck() {
        try {
            while (HeapUsage.exhaustions() == 0 || !HeapWatch.anyIsStuck()) {
                Thread.sleep(POLL);
            }
            exit();
        } catch (InterruptedException e) {
            throw new AssertionError("nobody interrupts the watch", e);
        }
    }

    private static synchronized void exit() {
        System.err.write(MESSAGE, 0, MESSAGE.length);
        Runtime.getRuntime().halt(ExitCode.INCOMPLETE);
    }
}
