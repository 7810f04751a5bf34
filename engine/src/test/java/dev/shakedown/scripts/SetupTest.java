package dev.shakedown.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.scripts.ScriptsCheckout.Ending;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With stand-ins for the package managers, which a test must not really run. */
@Timeout(60)
class SetupTest {
    private static final String SETUP = "scripts/setup";

    private ScriptsCheckout checkout;

    @BeforeEach
    void copy(@TempDir Path scratch) throws IOException {
        checkout = new ScriptsCheckout(scratch);
        checkout.variables.put("SHAKEDOWN_DATABASE_URL", "postgres://elsewhere");
        checkout.program("mvn", "");
        checkout.program("bwrap", "");
    }

    @Test
    void isSilentWhenAllIsThere() throws Exception {
        checkout.program("socat", "");
        checkout.program("terraform", "");
        assertThat(checkout.run(SETUP)).isEqualTo(new Ending(0, "", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "apt-get, apt-get install --yes",
        "dnf, dnf install --assumeyes socat",
        "pacman, pacman --sync --needed --noconfirm socat",
        "zypper, zypper --non-interactive install socat",
        "brew, brew install socat"
    })
    void takesFromCondaForgeWhatTheSystemLacks(String manager, String command) throws Exception {
        checkout.program("sudo", "[ \"$1\" = -n ] || \"$@\"");
        checkout.program(
                manager,
                "case $* in *opentofu*) exit 1;; *install*socat|*needed*socat) " + make("$PWD/socat") + ";; esac");
        checkout.program("micromamba", "mkdir -p \"$4/bin\"; " + make("$4/bin/tofu"));

        Ending ending = checkout.run(SETUP);
        assertThat(ending.err())
                .contains(
                        "needs: socat, OpenTofu.",
                        command,
                        "shakedown/tools' --override-channels --channel conda-forge opentofu\n");
        assertThat(ending.code()).isZero();
        assertThat(checkout.run(SETUP)).isEqualTo(new Ending(0, "", ""));
    }

    @Test
    void printsTheCommandsThatItCannotRun() throws Exception {
        checkout.program("apt-get", "exit 100");
        Ending ending = checkout.run(SETUP);
        assertThat(ending.code()).isEqualTo(2);
        assertThat(ending.err())
                .containsSubsequence(
                        "Still missing",
                        "apt-get install --no-install-recommends socat",
                        "micromamba create",
                        "opentofu");
    }

    private static String make(String program) {
        return "touch \"" + program + "\"; chmod +x \"" + program + "\"";
    }
}
