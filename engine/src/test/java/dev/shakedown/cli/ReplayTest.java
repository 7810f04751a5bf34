package dev.shakedown.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.model.MockReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @Test
    void aResumedTrialKeepsItsRepliesThoughFilesShowAnotherTime(@TempDir Path folder) throws IOException {
        try (Lab lab = new Lab(folder)) {
            lab.cli.write("mine/one/task.yaml", """
                    prompt: Write done to out.txt.
                    environment: sandbox
                    checks: [{file: out.txt, equals: done}]
                    """);
            AtomicBoolean down = new AtomicBoolean(true);
            lab.provider.script(request -> {
                int replies =
                        Collections.frequency(request.body().path("messages").findValuesAsString("role"), "assistant");
                if (replies < 2) {
                    return FullDiskTest.shell("echo done >out.txt; ls -la --full-time; stat out.txt; date; mktemp");
                }
                return down.get() ? MockReply.error(500, "server_error", "down") : MockReply.chat(request, "Done.");
            });
            lab.cli.run("run mine").expect(3);
            int before = lab.requests();

            down.set(false);
            lab.cli.run("resume latest --retry-errors").expect(0);
            assertThat(lab.requests()).isEqualTo(before + 1);
            assertThat(lab.cli.model("small").path("passed").asInt()).isEqualTo(1);
        }
    }
}
