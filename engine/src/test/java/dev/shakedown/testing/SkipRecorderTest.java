package dev.shakedown.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

@QuickTier
class SkipRecorderTest {
    static class SomeSkipped {
        @Test
        void runs() {}

        @Test
        void assumes() {
            assumeTrue(false, "a tool\tis\nmissing");
        }

        @Test
        @Disabled("switched off")
        void disabled() {}
    }

    static class AllSkipped {
        @BeforeAll
        static void prepare() {
            abort("no daemon");
        }

        @Test
        void neverRuns() {}
    }

    @Test
    void everyKindOfSkipGetsOneLineWithoutTheListenerBeingNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("skips.tsv");
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectClass(SomeSkipped.class), selectClass(AllSkipped.class))
                        .configurationParameter(SkipRecorder.FILE, file.toString())
                        .build());

        assertThat(Files.readAllLines(file))
                .containsExactlyInAnyOrder(
                        "a tool is missing\tSomeSkipped#assumes",
                        "switched off\tSomeSkipped#disabled",
                        "no daemon\tAllSkipped");
    }
}
