package dev.shakedown.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.scripts.ScriptsCheckout.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LauncherTest {
    private static final String LAUNCHER = "scripts/shakedown";

    private ScriptsCheckout checkout;

    @BeforeEach
    void copy(@TempDir Path scratch) throws IOException {
        checkout = new ScriptsCheckout(scratch);
        checkout.program("mvn", "echo noise; echo jar > engine/target/shakedown.jar");
    }

    @Test
    void runsTheNewestJdkInTheCallersFolderThroughALink() throws Exception {
        Path newest = checkout.jdk("my home/.sdkman/candidates/java/100-tem", "100");
        Path link = Files.createSymbolicLink(checkout.bin.resolve("sd"), checkout.root.resolve(LAUNCHER));
        checkout.variables.put("SHAKEDOWN_JAVA_OPTS", "-XX:+UseG1GC *");

        assertThat(checkout.run(link.toString(), "run", "two words", "").out().lines())
                .startsWith(newest + "/bin/java", "in " + checkout.bin, "LC_ALL=C.UTF-8")
                .contains("-Dshakedown.root=" + checkout.root)
                .doesNotContain("-XX:+UseSerialGC", "-Dshakedown.terminal=true", "noise")
                .endsWith(
                        "-XX:+UseG1GC",
                        "*",
                        "-jar",
                        checkout.root + "/engine/target/shakedown.jar",
                        "run",
                        "two words",
                        "");
    }

    @Test
    void buildsOnlyWhenASourceIsNewer() throws Exception {
        assertThat(checkout.run(LAUNCHER).err()).contains("Building");
        assertThat(checkout.run(LAUNCHER).err()).isEmpty();

        Path source = Files.createDirectories(checkout.root.resolve("engine/src/main"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(checkout.run(LAUNCHER).err()).contains("Building");
    }

    @Test
    void neverRunsTheJarOfAFailedBuild() throws Exception {
        checkout.program("mvn", "echo half > engine/target/shakedown.jar; echo broken; exit 1");
        for (int i = 0; i < 2; i++) {
            Ending ending = checkout.run(LAUNCHER);
            assertThat(ending.code()).isEqualTo(2);
            assertThat(ending.out()).isEmpty();
            assertThat(ending.err()).contains("broken");
        }
    }
}
