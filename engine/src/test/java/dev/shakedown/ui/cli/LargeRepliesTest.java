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
            assertThat(sweep(paid, 60, 1 << 20, 96)).as(paid.cli.log()).isZero();
        }
    }

    @Test
    void repliesThatCannotFitStopTheSweepWithNoTrialBlamed() throws Exception {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            assertThat(sweep(paid, 2, 15 << 20, 48)).as(paid.cli.log()).isEqualTo(ExitCode.INCOMPLETE);
            assertThat(paid.cli.log()).contains("out of memory").doesNotContain("a bug in Shakedown");

            paid.provider.script(PaidModelCli::right);
            paid.cli.run("resume latest").expect(0);
        }
    }

    private static int sweep(PaidModelCli paid, int trials, int replyLength, int heapMib) throws Exception {
        paid.questions(trials);
        String padding = "word ".repeat(replyLength / 5);
        // Reasoning takes as much memory as an answer, and no time to grade.
        paid.provider.script(request -> MockReply.events("""
                {"choices":[{"delta":{"reasoning_content":"%s"}}]}
                {"choices":[{"delta":{"content":"It is %d."},"finish_reason":"stop"}]}
                [DONE]""".formatted(padding, PaidModelCli.number(request))));
        paid.cli.environment.put("JAVA_TOOL_OPTIONS", "-Xmx" + heapMib + "m -XX:+UseSerialGC");
        Process process = paid.cli.start("run cases.jsonl");
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
