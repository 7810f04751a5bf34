package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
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
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            assertThat(sweep(paid, 60, 1 << 20)).as(paid.cli.log()).isZero();
        }
    }

    @Test
    void repliesThatCannotFitStopTheSweepWithNoTrialBlamed() throws Exception {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            assertThat(sweep(paid, 20, 12 << 20)).as(paid.cli.log()).isEqualTo(ExitCode.INCOMPLETE);
            assertThat(paid.cli.log()).contains("out of memory").doesNotContain("a bug in Shakedown");

            paid.provider.script(PaidModelCli::right);
            paid.cli.run("resume latest").expect(0);
        }
    }

    private static int sweep(PaidModelCli paid, int trials, int replyLength) throws Exception {
        paid.questions(trials);
        String padding = "word ".repeat(replyLength / 5);
        paid.provider.script(
                request -> MockReply.chat(request, padding + "\nIt is " + PaidModelCli.number(request) + "."));
        paid.cli.environment.put("JAVA_TOOL_OPTIONS", "-Xmx96m -XX:+UseSerialGC");
        Process process = paid.cli.start("run cases.jsonl");
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
