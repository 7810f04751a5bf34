package dev.shakedown.benchmarks.xo.screenshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.xo.XoTrials;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(900)
class XoScreenshotsTest {
    /** The colour of the band that marks the simulator's pages. */
    private static final int SIMULATED = 0xffffe08a;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        XoTrials.assumeProvider(cli);
    }

    @Test
    void threePagesAreStoredAndExported() throws IOException {
        Optional<String> problem = new XoScreenshots(new HostMachine(cli.environment, cli.folder)).problem();
        assumeTrue(problem.isEmpty(), () -> problem.orElseThrow());
        cli.run("run xo --tasks C1.2 --models oracle noop --max-iterations 1 --screenshots")
                .expect(0);
        assertThat(cli.run("show latest c1_2:oracle").out())
                .doesNotContain("screenshots.log")
                .contains("xo_list.png");

        assertThat(exported())
                .containsExactlyInAnyOrder(
                        "c1_2_oracle_xo_list.png",
                        "c1_2_oracle_vm_details.png",
                        "c1_2_oracle_resources.png",
                        "c1_2_noop_xo_list.png",
                        "c1_2_noop_resources.png");
        Set<Integer> contents = new HashSet<>();
        try (Stream<Path> files = Files.list(cli.folder.resolve("golden_dataset/screenshots"))) {
            for (Path file : files.toList()) {
                BufferedImage image = ImageIO.read(file.toFile());
                assertThat(image.getWidth()).isEqualTo(1920);
                assertThat(image.getRGB(5, 5)).isEqualTo(SIMULATED);
                contents.add(Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        assertThat(contents).as("each page is another").hasSize(5);
    }

    @Test
    void aMissingBrowserIsAWarning() {
        cli.environment.put("SHAKEDOWN_CHROMIUM", "/no/such/browser");
        assertThat(cli.run("run xo --tasks c5_2 --models oracle --screenshots")
                        .expect(0)
                        .err())
                .contains("warning: there will be no screenshots", "SHAKEDOWN_CHROMIUM");
        assertThat(exported()).isEmpty();
    }

    @Test
    void aBrokenDriverLeavesTheGradeAndNoImage() {
        cli.environment.putAll(Map.of("SHAKEDOWN_CHROMIUM", "false", "SHAKEDOWN_CHROMEDRIVER", "false"));
        cli.run("run xo --tasks c5_2 --models oracle --screenshots").expect(0);
        assertThat(cli.model("oracle").path("passed").asInt()).isOne();
        assertThat(cli.run("show latest c5_2").out()).contains("chromedriver did not start");
        assertThat(exported()).isEmpty();
    }

    private String[] exported() {
        cli.run("export latest --format golden").expect(0);
        return cli.folder.resolve("golden_dataset/screenshots").toFile().list();
    }
}
