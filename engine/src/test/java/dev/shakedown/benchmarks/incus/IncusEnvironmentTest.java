package dev.shakedown.benchmarks.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.assertFault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.runtime.incus.AllowedInstanceSettings;
import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.IncusRefusal;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.Eventually;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/** Whole trials on a real daemon. None may leave anything there. */
@Timeout(600)
class IncusEnvironmentTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private List<String> atFirst;
    private TestingTrial trial;

    @BeforeEach
    void takeStock() throws InterruptedException {
        atFirst = TestingIncus.contents();
    }

    @AfterEach
    void nothingIsLeft() throws InterruptedException {
        if (trial != null) {
            assertThat(TestingIncus.contents()).isEqualTo(atFirst);
            assertThat(trial.leases).isEmpty();
        }
    }

    @Test
    void theModelManagesInstancesWithinItsProject() throws InterruptedException {
        try (MachineSession machine = open("""
                api: true
                instances:
                  db: {config: {user.role: primary}}
                  old: {running: false}
                setup:
                  - echo good >/root/data
                  - snapshot: nightly
                  - echo bad >/root/data
                """)) {
            machine.call("restore_snapshot", Map.of("instance", "db", "snapshot", "nightly"));
            assertThat(machine.call("read_file", Map.of("path", "/root/data"))).isEqualTo("good\n");
            machine.call(
                    "configure_instance",
                    Map.of(
                            "instance",
                            "db",
                            "disk",
                            "4GiB",
                            "config",
                            Map.of(
                                    "limits.memory",
                                    "256MiB",
                                    "limits.cpu",
                                    2L,
                                    "user.role",
                                    "",
                                    AllowedInstanceSettings.PROTECTION,
                                    true)));
            machine.call("snapshot_instance", Map.of("instance", "db", "snapshot", "after"));
            machine.call("delete_snapshot", Map.of("instance", "db", "snapshot", "nightly"));
            machine.call("delete_instance", Map.of("instance", "old"));
            machine.call("create_instance", Map.of("instance", "fresh"));
            machine.call("start_instance", Map.of("instance", "fresh"));
            assertThat(machine.call("shell", Map.of("instance", "fresh", "command", "hostname")))
                    .startsWith("fresh\n");
            refused(machine, "delete_instance", Map.of("instance", "fresh"), "stop it first");
            refused(machine, "create_instance", Map.of("instance", "../x"), "letters");
            refused(
                    machine,
                    "configure_instance",
                    Map.of("instance", "db", "config", Map.of("security.privileged", "true")),
                    "cannot be set");
            refused(
                    machine,
                    "configure_instance",
                    Map.of("instance", "db", "config", Map.of("limits.memory", "0")),
                    "16MiB");
            refused(
                    machine,
                    "configure_instance",
                    Map.of("instance", "db", "config", Map.of("limits.memory", "64GiB")),
                    "limits.memory");
            machine.call("stop_instance", Map.of("instance", "db"));
            refused(machine, "delete_instance", Map.of("instance", "db"), "protected");
            assertThat(machine.call("list_instances", Map.of()).lines().findFirst())
                    .hasValue("""
                    {"name":"db","status":"stopped","type":"container",\
                    "limits":{"cpus":2,"disk_mib":4096,"memory_mib":256,"processes":500},\
                    "config":{"limits.cpu":"2","limits.memory":"256MiB","limits.processes":"500",\
                    "security.protection.delete":"true"},"snapshots":["after"]}""");

            JsonNode seen = Json.MAPPER.valueToTree(machine.observe());
            assertThat(seen.path("instances").propertyNames()).containsExactly("db", "fresh");
            assertThat(seen.path("before").propertyNames()).containsExactly("db", "old");
            assertThat(seen.at("/before/db/config/user.role").asString()).isEqualTo("primary");
            assertThat(seen.at("/instances/db/created")).isEqualTo(seen.at("/before/db/created"));
            assertFault(() -> machine.run("true", "", MINUTE), FailureCause.WRONG_RESULT, "db cannot run a command");
            assertFault(
                    () -> machine.instance("old").run("true", "", MINUTE), FailureCause.WRONG_RESULT, "old cannot run");
        }
    }

    @Test
    void theDaemonItselfRefusesWhatWouldReachTheHost() throws InterruptedException {
        try (MachineSession machine = open("instances: {box: {running: false}}")) {
            IncusInstance box = ((IncusSession) machine).lease().project().instance("box");
            for (String key : List.of("security.privileged", "security.nesting")) {
                assertThatThrownBy(() -> box.configure(Map.of(key, "true"), Optional.empty()))
                        .isInstanceOf(IncusRefusal.class)
                        .hasMessageContaining("forbidden");
            }
        }
    }

    @Test
    void networkedInstancesMeetEachOtherAndOnlyLastingChangesSurviveTheRestart() throws InterruptedException {
        trial = TestingIncus.trial(TestingIncus.local(), """
                network: true
                restart: true
                instances: {app: {}, web: {}}
                setup:
                  - {instance: web, run: systemctl enable --now nginx}
                """, Map.of("web/var/www/html/index.html", "hello"));
        try (MachineSession machine = TestingIncus.open(trial)) {
            machine.call("shell", Map.of("command", "touch /run/fleeting /root/lasting"));
            machine.observe();
            assertThat(machine.run("curl -sS web; ip route show default", "", MINUTE)
                            .stdout())
                    .isEqualTo("hello");
            assertThat(machine.run("ls /run/fleeting /root/lasting", "", MINUTE).stdout())
                    .isEqualTo("/root/lasting\n");
            assertThat(machine.read("var/www/html/index.html")).isEmpty();
            assertThat(machine.instance("web").read("var/www/html/index.html")).isPresent();
        }
    }

    @Test
    void aWreckedContainerIsTheModelsFault() throws InterruptedException {
        try (MachineSession machine = open("restart: true")) {
            machine.call("shell", Map.of("command", "rm /usr/sbin/init /usr/bin/sh"));
            assertThat(machine.run("true", "", MINUTE).exitCode()).isNotZero();
            assertFault(machine::observe, FailureCause.WRONG_RESULT, "server did not survive a restart");
        }
    }

    @Test
    void packagesInstallWithNoNetwork() throws InterruptedException {
        try (MachineSession machine = open("{}")) {
            assertThat(machine.call("shell", Map.of("command", """
                    set -e
                    { apt-get update; apt-get install --simulate apache2 php mariadb-server golang; apt-get install -y redis-server; } >/dev/null 2>&1
                    redis-cli ping
                    """))).isEqualTo("PONG\n[exit code 0]");
        }
    }

    @Test
    void aFailingSetUpIsTheTasksFault() {
        assertFault(
                () -> open("setup: 'echo about to fail; false; true'"),
                FailureCause.BROKEN_FIXTURE,
                "set-up step 1 in server exited with 1: about to fail");
    }

    @Test
    void anInterruptedSetUpCleansUp() throws Exception {
        trial = TestingIncus.trial(TestingIncus.local(), "{network: true, setup: sleep 500}", Map.of());
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            var opening = executor.submit(() -> TestingIncus.open(trial));
            Eventually.holds(() -> TestingIncus.contents().stream()
                    .anyMatch(name -> name.contains("/instances/") && !atFirst.contains(name)));
            opening.cancel(true);
        }
    }

    @Test
    void theImagesFingerprintIsRecordedAndAMissingImageIsNamed() throws InterruptedException {
        assertThat(TestingIncus.read("{}", TestingIncus.local()::environment)
                        .prepare()
                        .get("image shakedown-debian"))
                .matches("[0-9a-f]{64}");
        assertThatThrownBy(TestingIncus.read("image: alpine", TestingIncus.local()::environment)::prepare)
                .isInstanceOf(UserError.class)
                .hasMessageContaining("shakedown image --alias alpine FILE");
    }

    private MachineSession open(String options) throws InterruptedException {
        trial = TestingIncus.trial(TestingIncus.local(), options, Map.of());
        return TestingIncus.open(trial);
    }

    private static void refused(MachineSession machine, String tool, Map<String, Object> arguments, String message) {
        assertThatThrownBy(() -> machine.call(tool, arguments))
                .isInstanceOf(ToolError.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("shk-");
    }
}
