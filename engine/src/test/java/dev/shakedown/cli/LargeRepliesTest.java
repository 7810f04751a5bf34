package dev.shakedown.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.model.MockReply;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps in a process of their own, whose replies are large beside its heap. */
class LargeRepliesTest {
    @TempDir
    Path folder;

    @Test
    void repliesThatDoNotFitTogetherTakeTurns() throws Exception {
        try (Lab lab = new Lab(folder)) {
            assertThat(sweep(lab, 60, 1 << 20)).as(lab.cli.log()).isZero();
        }
    }

    @Test
    void repliesThatCannotFitStopTheSweepWithNoTrialBlamed() throws Exception {
        try (Lab lab = new Lab(folder)) {
            assertThat(sweep(lab, 20, 12 << 20)).as(lab.cli.log()).isEqualTo(ExitCode.INCOMPLETE);
            assertThat(lab.cli.log()).contains("out of memory").doesNotContain("a bug in Shakedown");

            lab.provider.script(Lab::right);
            lab.cli.run("resume latest").expect(0);
        }
    }

    private static int sweep(Lab lab, int trials, int replyLength) throws Exception {
        lab.questions(trials);
        String padding = "word ".repeat(replyLength / 5);
        lab.provider.script(request -> MockReply.chat(request, padding + "\nIt is " + Lab.number(request) + "."));
        lab.cli.environment.put("JAVA_TOOL_OPTIONS", "-Xmx96m -XX:+UseSerialGC");
        Process process = lab.cli.start("run cases.jsonl");
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
