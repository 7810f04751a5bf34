package dev.shakedown.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.scripts.ScriptsCheckout.Ending;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code scripts/test} prints last, and which skips fail CI. */
class RunSummaryTest {
    private static final String CHECK = "check_skips \"$0\" .ci/allowed-skips.txt";
    private static final String ALLOWED =
            "the provider vatesfr/xenorchestra 0.29.0 is not in ~/.terraform.d/plugins\tXoTest#applies\n";

    @TempDir
    Path folder;

    @Test
    void skipsAreListedUnderTheirReasons() throws Exception {
        assertThat(run("list_skips \"$0\"", "no git\tB#b\nno daemon\tC\nno git\tA#a\nno git\tA#a\n")
                        .out())
                .isEqualTo("Skipped:\n  no daemon\n      C\n  no git\n      A#a\n      B#b\n");
        assertThat(run("list_skips \"$0\"", "").out()).isEqualTo("No test was skipped.\n");
    }

    @Test
    void onlyListedReasonsPass() throws Exception {
        assertThat(run(CHECK, "").code()).isZero();
        assertThat(run(CHECK, ALLOWED).code()).isZero();

        Ending other = run(CHECK, ALLOWED + "Chromium is not installed\tDashboardTest\n");
        assertThat(other.code()).isOne();
        assertThat(other.out()).contains("Chromium is not installed").doesNotContain("xenorchestra");
    }

    @Test
    void coverageIsSummedByTopPackage() throws Exception {
        String report = """
                GROUP,PACKAGE,CLASS,INSTRUCTION_MISSED,INSTRUCTION_COVERED,BRANCH_MISSED,BRANCH_COVERED,LINE_MISSED,LINE_COVERED
                Engine,dev.shakedown.engine.check,A,0,0,1,1,1,9
                Engine,dev.shakedown.engine.model,B,0,0,0,2,9,21
                Engine,dev.shakedown.spi,C,0,0,0,0,0,10
                """;
        assertThat(run("list_coverage \"$0\"", report).out())
                .isEqualToNormalizingWhitespace(
                        "Coverage: lines branches (all) 80.0% 75.0% engine 75.0% 75.0% spi 100.0% 100.0%");
    }

    /** Runs a function of the summary, with a file that holds the text as {@code $0}. */
    private Ending run(String call, String text) throws Exception {
        Path file = Files.writeString(folder.resolve("input"), text);
        Process bash = new ProcessBuilder(
                        "bash", "-euo", "pipefail", "-c", "source scripts/lib/summary.sh; " + call, file.toString())
                .directory(Path.of("..").toFile())
                .redirectErrorStream(true)
                .start();
        String out = new String(bash.getInputStream().readAllBytes(), UTF_8);
        return new Ending(bash.waitFor(), out, "");
    }
}
