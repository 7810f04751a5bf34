package dev.shakedown.util;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The process's heap: how much of it is in use, and whether it has run out. Thread-safe. */
public final class HeapUsage {
    /** A collection that is asked for may take a twentieth of the time. */
    private static final int COLLECTION_INTERVAL_FACTOR = 20;

    private static final AtomicInteger EXHAUSTIONS = new AtomicInteger();

    /** Given up when the heap runs out, so that there is room to stop. */
    @SuppressWarnings("UnusedVariable")
    private static volatile byte @Nullable [] reserve;

    private static long collectAgainAt = System.nanoTime();
    private static long reachableBytes;

    private HeapUsage() {}

    public static long size() {
        return Runtime.getRuntime().maxMemory();
    }

    /** Whether what is reachable takes more than this share. Garbage is collected only if the answer depends on it. */
    public static synchronized boolean isFullerThan(double share) {
        if (used() <= share * size()) {
            return false;
        }
        long start = System.nanoTime();
        if (start - collectAgainAt >= 0) {
            System.gc();
            reachableBytes = used();
            collectAgainAt = start + COLLECTION_INTERVAL_FACTOR * (System.nanoTime() - start);
        }
        return reachableBytes > share * size();
    }

    public static void keepReserve() {
        reserve = new byte[2 << 20];
    }

    /** @return whether the failure comes of a lack of memory, in which case it is counted */
    public static boolean noteIfExhausted(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                reserve = null;
                EXHAUSTIONS.incrementAndGet();
                return true;
            }
        }
        return false;
    }

    /** How often memory has run out so far. */
    public static int exhaustions() {
        return EXHAUSTIONS.get();
    }

    private static long used() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
