package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @Test
    void aResumedTrialKeepsItsRepliesThoughFilesShowAnotherTime(@TempDir Path folder) throws IOException {
        try (PaidModelCli paid = new PaidModelCli(folder)) {
            paid.cli.write("mine/one/task.yaml", """
                    prompt: Write done to out.txt.
                    environment: sandbox
                    checks: [{file: out.txt, equals: done}]
                    """);
            AtomicBoolean down = new AtomicBoolean(true);
            paid.provider.script(request -> {
                int replies =
                        Collections.frequency(request.body().path("messages").findValuesAsString("role"), "assistant");
                if (replies < 2) {
                    return FullDiskTest.shell("echo done >out.txt; ls -la --full-time; stat out.txt; date; mktemp");
                }
                return down.get() ? MockReply.error(500, "server_error", "down") : MockReply.chat(request, "Done.");
            });
            paid.cli.run("run mine").expect(3);
            int before = paid.requests();

            down.set(false);
            paid.cli.run("resume latest --retry-errors").expect(0);
            assertThat(paid.requests()).isEqualTo(before + 1);
            assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(1);
        }
    }
}
