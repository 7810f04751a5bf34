package dev.shakedown.engine.store.postgres;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Drops a test class's databases when it ends. Left until the JVM exits, hundreds would take a minute to delete. */
public final class DatabaseCleanup implements AfterAllCallback {
    static final Queue<Runnable> DROPS = new ConcurrentLinkedQueue<>();

    @Override
    public void afterAll(ExtensionContext context) {
        while (context.getEnclosingTestClasses().isEmpty() && !DROPS.isEmpty()) {
            DROPS.remove().run();
        }
    }
}
