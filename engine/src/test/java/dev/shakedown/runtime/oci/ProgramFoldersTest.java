package dev.shakedown.runtime.oci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class ProgramFoldersTest {
    @Test
    void checksKeepAnInstallationWholeButNeverTheWorkingFolder() {
        assertThat(ProgramFolders.of("/opt/conda/bin:.:/srv/app:/srv/app/bin:/usr/local/bin:/bin", "/srv/app"))
                .isEqualTo(new ProgramFolders(
                        "/opt/conda/bin:/srv/app/bin:/usr/local/bin:/bin",
                        List.of("/opt/conda", "/srv/app/bin", "/usr/local/bin", "/bin")));
    }
}
