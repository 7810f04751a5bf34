package dev.shakedown.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a class of the quick tier that starts a program. It watches only when that tier runs alone: in a mixed run, an
 * earlier class may have started Postgres already, or may have left a thread that starts something.
 */
final class NoOutsidePrograms implements BeforeAllCallback, AfterAllCallback {
    private static final boolean ALONE = Boolean.getBoolean("shakedown.tests.quick");

    @Override
    public void beforeAll(ExtensionContext context) {
        if (ALONE) {
            store(context).put(StartedPrograms.class, new StartedPrograms());
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        StartedPrograms started = store(context).get(StartedPrograms.class, StartedPrograms.class);
        if (started != null) {
            assertThat(started.commands())
                    .as("programs that %s started, although it is marked @QuickTier", context.getDisplayName())
                    .isEmpty();
        }
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(context.getUniqueId()));
    }
}
