package dev.shakedown.ui.opsagent;

import static dev.shakedown.ui.opsagent.ScriptedProvider.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How an agent starts, runs out of time, crashes and stops. */
@Timeout(300)
class OperationsAgentProcessTest {
    @TempDir
    Path folder;

    @Test
    void aLateTaskIsTheAgentsFault() throws Exception {
        try (TestingOperationsAgent agent = new TestingOperationsAgent(folder).start("--timeout", "2s")) {
            TestingOperationsAgent.Answer answer = agent.run("Wait.", shell("echo half >half; sleep 600"));
            assertThat(answer.expect(500).text()).contains("not done within");
            assertThat(agent.data).isEmptyDirectory();
            Eventually.holds(() -> agent.scratchFolders().isEmpty());
        }
    }

    @Test
    void eitherTokenIsEnoughAndACrashLeavesNothingBehind() throws Exception {
        try (TestingOperationsAgent agent = new TestingOperationsAgent(folder).start("--timeout", "4m")) {
            assertThatThrownBy(() -> agent.run("Crash.", shell("echo half >half"), request -> {
                        agent.kill();
                        return MockReply.never();
                    }))
                    .isInstanceOf(IOException.class);
            MockProvider.Sent first = agent.provider.mock.requests().getFirst();
            assertThat(first.body().path("model").asString()).isEqualTo("gpt-4o-mini");
            assertThat(first.streamed()).isFalse();
            assertThat(first.headers().get("authorization")).isEqualTo("Bearer " + TestingOperationsAgent.KEY);
            assertThat(first.body().path("tools").findValuesAsString("name"))
                    .containsExactly("shell", "read_image", "embed_lines", "publish_csv", "give_up");
            assertThat(agent.data).isEmptyDirectory();
            assertThat(agent.scratchFolders()).hasSize(1);

            agent.environment.remove("AIPROXY_TOKEN");
            agent.environment.putAll(
                    Map.of("AIPIPE_TOKEN", "aipipe-0123456789", "AIPIPE_BASE_URL", agent.provider.mock.url()));
            agent.start("--timeout", "4m");
            assertThat(agent.scratchFolders()).isEmpty();

            agent.run("Hello.").expect(200);
            assertThat(agent.provider.mock.requests().getLast().headers().get("authorization"))
                    .isEqualTo("Bearer aipipe-0123456789");
            assertThat(agent.stop()).isEqualTo(130);
        }
    }
}
