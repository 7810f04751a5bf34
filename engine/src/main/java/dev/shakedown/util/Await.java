package dev.shakedown.util;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import java.util.concurrent.CompletionException;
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
            throw unwrap(e);
        }
    }

    public static <T> T await(Future<T> future) throws InterruptedException {
        return await(future, () -> {});
    }

    /** For cleanup: waits through interruptions, and leaves the thread's flag set if there was one. */
    public static <T> T awaitUninterruptibly(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw unwrap(e);
        }
    }

    private static RuntimeException unwrap(Exception wrapper) {
        Throwable cause = requireNonNullElse(wrapper.getCause(), wrapper);
        HeapUsage.noteIfExhausted(cause);
        return cause instanceof RuntimeException unchecked ? unchecked : new Failed(cause);
    }

    /** Carries a future's checked failure. */
    public static final class Failed extends RuntimeException {
        Failed(Throwable cause) {
            super(cause.getMessage(), cause, true, false);
        }
    }
}
