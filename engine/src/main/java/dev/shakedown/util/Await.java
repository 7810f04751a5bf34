package dev.shakedown.util;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import java.util.concurrent.ExecutionException;

/** The one way in which a thread waits for a Vert.x future. Never call it on an event loop. */
public final class Await {
    private Await() {}

    /**
     * @param abort stops the work behind the future if the thread is interrupted
     * @throws RuntimeException the future's failure; a checked one is the cause of a {@link Failed}
     */
    public static <T> T await(Future<T> future, Runnable abort) throws InterruptedException {
        try {
            return future.toCompletionStage().toCompletableFuture().get();
        } catch (InterruptedException e) {
            abort.run();
            throw e;
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            HeapUsage.noteIfExhausted(cause);
            throw cause instanceof RuntimeException unchecked ? unchecked : new Failed(cause);
        }
    }

    public static <T> T await(Future<T> future) throws InterruptedException {
        return await(future, () -> {});
    }

    /** For cleanup: waits through interruptions, and leaves the thread's flag set if there was one. */
    public static <T> T awaitUninterruptibly(Future<T> future) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return await(future);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Carries a future's checked failure. */
    public static final class Failed extends RuntimeException {
        Failed(Throwable cause) {
            super(cause.getMessage(), cause, true, false);
        }
    }
}
