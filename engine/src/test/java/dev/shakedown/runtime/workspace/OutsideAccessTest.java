package dev.shakedown.runtime.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class OutsideAccessTest {
    @Test
    @Quickly
    void theLongestTaskIsSearchedForPathsInOnePass(@TempDir Path folder) throws IOException {
        Files.createFile(folder.resolve("out"));
        OutsideAccess trespass =
                new OutsideAccess(new DataFolder(folder), "=/".repeat(500_000) + " Write /tmp/out.", folder);
        assertThat(trespass.in("true", new MachineSession.Output(0, "", ""))).contains("/tmp/out is outside /data");
    }
}
