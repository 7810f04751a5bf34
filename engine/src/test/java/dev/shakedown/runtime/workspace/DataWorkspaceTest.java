package dev.shakedown.runtime.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.ui.opsagent.RememberedReplies;
import dev.shakedown.ui.opsagent.RequestTrial;
import dev.shakedown.util.HostMachine;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@ExtendWith(VertxExtension.class)
class DataWorkspaceTest {
    /** A trial is observed even after its solver has failed. */
    @Test
    void workThatIsPastTheCapOnDiskIsNotCommitted(Vertx vertx, @TempDir Path folder) throws Exception {
        HostMachine host = new HostMachine(System.getenv(), folder);
        DataWorkspaces workspaces = new DataWorkspaces(host, new Sandbox(host, false), () -> vertx);
        assumeTrue(workspaces.missing().isEmpty(), workspaces.missing().orElse(""));
        Path data = Files.createDirectory(folder.resolve("data"));
        RequestTrial trial = new RequestTrial(
                "Fill it.",
                1,
                new ScriptedContestant("idle", unused -> List.of()),
                new ScratchRecords(folder.resolve("leases")),
                new RememberedReplies());
        try (DataWorkspace workspace =
                workspaces.open(trial, data, folder.resolve("history"), EgressPolicy.only(Map.of()))) {
            // The holes take no room, and lie where no commit would copy them.
            assertThatThrownBy(() ->
                            workspace.call("shell", Map.of("command", "echo x >small; truncate -s 200M /tmp/a /tmp/b")))
                    .isInstanceOf(TrialFault.class)
                    .hasMessageContaining("of disk");
            assertThat(workspace.observe()).containsEntry("changed", List.of());
        }
        assertThat(data).isEmptyDirectory();
    }
}
