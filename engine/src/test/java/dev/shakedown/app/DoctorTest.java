package dev.shakedown.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.terraform.TerraformPlugin;
import dev.shakedown.engine.store.postgres.TestingDatabase;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.DoctorFinding.State;
import dev.shakedown.plugin.TestingContexts;
import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
    @TempDir
    Path scratch;

    @Test
    void findsAllThatTheTestsNeedAndCreatesNothing() throws Exception {
        Path home = scratch.resolve("new home");
        Map<String, DoctorFinding> findings =
                examine(Map.of("SHAKEDOWN_HOME", home.toString(), "SHAKEDOWN_DATABASE_URL", ""));
        assertThat(findings).containsOnlyKeys("Java", "Home", "Postgres", "Sandbox", "socat", "Terraform");
        assertThat(findings.values()).allMatch(finding -> finding.state() == State.OK);
        assertThat(findings.get("Postgres").detail()).matches("Postgres \\d+ in /.*");
        assertThat(home.resolve("postgres")).doesNotExist();
    }

    @Test
    void givesAFixForEachThingThatIsMissing() throws Exception {
        String empty = scratch.toString();
        Map<String, DoctorFinding> findings = examine(Map.of(
                "PATH",
                empty,
                "SHAKEDOWN_TOOLS",
                empty,
                "SHAKEDOWN_POSTGRES_BIN",
                empty,
                "SHAKEDOWN_TERRAFORM",
                "",
                "SHAKEDOWN_DATABASE_URL",
                "",
                "SHAKEDOWN_HOME",
                Files.createFile(scratch.resolve("file")) + "/home"));
        for (String name : List.of("Postgres", "Sandbox", "socat", "Terraform")) {
            assertThat(findings.get(name).state()).isEqualTo(name.equals("socat") ? State.WARNING : State.MISSING);
            assertThat(findings.get(name).fix()).contains("scripts/setup");
        }
        assertThat(findings.get("Home").state()).isEqualTo(State.MISSING);
    }

    @Test
    void triesTheUsersOwnServer() throws Exception {
        String url = TestingDatabase.newUrl();
        assertThat(postgresAt(url).detail()).matches("Postgres [\\d.]+ at postgres://shakedown@127.*");

        DoctorFinding refused = postgresAt(url.replaceFirst(":\\w+@", ":not-the-password@"));
        assertThat(refused.state()).isEqualTo(State.MISSING);
        assertThat(refused.fix()).contains("SHAKEDOWN_DATABASE_URL");
        assertThat(refused.toString()).doesNotContain("not-the-password");
    }

    private DoctorFinding postgresAt(String url) throws InterruptedException {
        return examine(Map.of("SHAKEDOWN_HOME", scratch.toString(), "SHAKEDOWN_DATABASE_URL", url))
                .get("Postgres");
    }

    private Map<String, DoctorFinding> examine(Map<String, String> changes) throws InterruptedException {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putAll(changes);
        HostMachine host = new HostMachine(variables, scratch);
        return new Doctor(host, List.of(new TerraformPlugin(TestingContexts.of(host))))
                .examine().stream().collect(Collectors.toMap(DoctorFinding::name, Function.identity()));
    }
}
