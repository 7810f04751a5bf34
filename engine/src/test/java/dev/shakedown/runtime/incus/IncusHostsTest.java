package dev.shakedown.runtime.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.assertFault;
import static dev.shakedown.benchmarks.incus.TestingIncus.incus;
import static dev.shakedown.benchmarks.incus.TestingIncus.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.incus.IncusPlugin;
import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class IncusHostsTest {
    private static final String VM = "instances: {big: {vm: true, image: cloud}}";
    private static final String TWO = "hosts: {a: {socket: a, capacity: 1}, b: {socket: b, capacity: 3}}";

    @TempDir
    Path folder;

    @Test
    void findsTheSocketWhereTheClientsDo() throws IOException {
        assertThat(find(Map.of())).isEmpty();
        for (String place : List.of("var/lib/lxd", "var/snap/lxd/common/lxd", "var/lib/incus", "run/incus")) {
            Path socket = Files.createFile(
                    Files.createDirectories(folder.resolve(place)).resolve("unix.socket"));
            assertThat(find(Map.of())).hasValue(socket);
        }
        Path named = Files.createFile(folder.resolve("named"));
        assertThat(find(Map.of("LXD_DIR", "var/lib/lxd"))).hasValue(folder.resolve("var/lib/lxd/unix.socket"));
        assertThat(find(Map.of("INCUS_SOCKET", "named", "INCUS_DIR", "run/incus", "LXD_DIR", "var/lib/lxd")))
                .hasValue(named);
        assertThat(find(Map.of("INCUS_DIR", "missing"))).isEmpty();
    }

    @Test
    void withNoDaemonTasksAreSkipped() throws InterruptedException {
        IncusPlugin incus = incus("{}", folder);
        assertThat(read("{}", incus::environment).skipReason()).get().asString().contains("no Incus or LXD daemon");
        assertThat(incus.examine()).extracting(DoctorFinding::state).containsExactly(DoctorFinding.State.WARNING);
    }

    @Test
    void aConfiguredHostThatIsDeadIsAnErrorAndNoSkip() {
        TestingTrial trial = TestingIncus.trial(incus("hosts: {lab: {socket: dead}}", folder), "{}", Map.of());
        assertThat(trial.task().environment().skipReason()).isEmpty();
        assertThatThrownBy(trial.task().environment()::prepare)
                .isInstanceOf(UserError.class)
                .hasMessageContaining("'lab'");
        assertFault(() -> TestingIncus.open(trial), FailureCause.ENVIRONMENT_LOST, "'lab'");
    }

    @Test
    void aVirtualMachineIsSkippedWhereNoneCanRunAndTheHostIsAskedOnce() throws InterruptedException {
        try (FakeDaemon daemon = new FakeDaemon(folder.resolve("unix.socket"), "lxc", "btrfs")) {
            IncusPlugin incus = incus("{}", folder);
            assertThat(read(VM, incus::environment).skipReason())
                    .get()
                    .asString()
                    .contains("virtual machine");
            int asked = daemon.requests.get();
            assertThat(read("{}", incus::environment).skipReason()).isEmpty();
            assertThat(daemon.requests).hasValue(asked);
        }
    }

    @Test
    void onlyHostsThatCanRunATaskNeedItsImageAndTheyMustAgree() throws InterruptedException {
        try (FakeDaemon a = new FakeDaemon(folder.resolve("a"), "lxc", "zfs");
                FakeDaemon b = new FakeDaemon(folder.resolve("b"), "lxc | qemu", "zfs")) {
            a.hasImage(ImageFingerprints.DEFAULT, "a".repeat(64), false);
            b.hasImage(ImageFingerprints.DEFAULT, "b".repeat(64), false);
            b.hasImage("cloud", "c".repeat(64), true);
            IncusPlugin incus = incus(TWO, folder);
            assertThat(read(VM, incus::environment).prepare())
                    .isEqualTo(Map.of("lxd on b", "5.21", "image cloud", "c".repeat(64)));
            assertThatThrownBy(read("{}", incus::environment)::prepare).hasMessageContaining("not the same on all");
            assertThatThrownBy(read("image: cloud", incus("hosts: {b: {socket: b}}", folder)::environment)::prepare)
                    .hasMessageContaining("is for a virtual-machine");
        }
    }

    @Test
    void aPoolWithoutDiskLimitsIsUsedOnlyByName() throws InterruptedException {
        try (FakeDaemon daemon = new FakeDaemon(folder.resolve("unix.socket"), "lxc", "dir")) {
            assertThat(read("{}", incus("{}", folder)::environment).skipReason())
                    .get()
                    .asString()
                    .contains("disk limits");
            assertThat(incus("hosts: {here: {pool: tank}}", folder)
                            .examine()
                            .getFirst()
                            .detail())
                    .contains("(no disk limits)");
            assertThat(incus("hosts: {here: {pool: tonk}}", folder)
                            .examine()
                            .getFirst()
                            .detail())
                    .contains("did you mean 'tank'");
        }
    }

    @Test
    void aTrialGoesToTheLeastLoadedHostThatHasNotFailed() throws InterruptedException {
        try (FakeDaemon a = new FakeDaemon(folder.resolve("a"), "lxc", "zfs");
                FakeDaemon b = new FakeDaemon(folder.resolve("b"), "lxc", "zfs")) {
            HostScheduler scheduler = read(
                            TWO,
                            node -> new IncusHosts(
                                    node, new HostMachine(Map.of(), folder), folder, () -> TestingIncus.VERTX))
                    .survey()
                    .scheduler();
            assertThat(scheduler.capacity().load().size()).isEqualTo(4);
            List<HostScheduler.Place> places = new ArrayList<>();
            for (int trial = 0; trial < 4; trial++) {
                places.add(scheduler.place(scheduler.servers(), trial));
            }
            assertThat(places).extracting(place -> place.server().name()).containsExactly("b", "b", "a", "b");
            places.forEach(HostScheduler.Place::close);
            scheduler.recordFailure(scheduler.servers().getLast());
            assertThat(scheduler.place(scheduler.servers(), 5).server().name()).isEqualTo("a");
        }
    }

    @Test
    void aHostThatRestartedEndsTheTrialAtItsNextToolCall() throws InterruptedException {
        try (FakeDaemon daemon = new FakeDaemon(folder.resolve("unix.socket"), "lxc", "zfs")) {
            Map<String, Object> server = Map.of("name", "server", "status", "Stopped");
            daemon.hasImage(ImageFingerprints.DEFAULT, "a".repeat(64), false);
            daemon.answer("/1.0/projects", Map.of());
            daemon.answer("/1.0/profiles/default", Map.of());
            daemon.answer("/1.0/instances", List.of(server));
            try (MachineSession machine = TestingIncus.open(
                    TestingIncus.trial(incus("{}", folder), "instances: {server: {running: false}}", Map.of()))) {
                Map<String, Object> arguments = Map.of("command", "true");
                assertThatThrownBy(() -> machine.call("shell", arguments))
                        .isInstanceOf(ToolError.class)
                        .hasMessage("server is stopped");

                daemon.answer("/1.0", Map.of("environment", Map.of("server_pid", 7)));
                assertFault(() -> machine.call("shell", arguments), FailureCause.ENVIRONMENT_LOST, "was restarted");
            }
        }
    }

    @Test
    void theReaperRemovesOnlyTrialsProjectsOnKnownHosts() {
        ResourceReaper reaper = incus("{}", folder).reapers().get(ProjectLease.LEASE_KIND);
        assertThatThrownBy(() -> reaper.remove("default@" + folder)).hasMessageContaining("not the project of a trial");
        assertThatThrownBy(() -> reaper.remove("shk-0123456789a@" + folder))
                .hasMessageContaining("not among those in use");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host: {}                                                         | did you mean 'hosts'
            hosts: {a: {url: "http://a.invalid", certificate: c, key: k}}    | such as https://
            hosts: {a: {url: "https://a.invalid", key: k}}                   | is missing
            hosts: {a: {socket: s, key: k}}                                  | goes only with 'url'
            hosts: {a: {socket: s, capacity: 0}}                             | from 1
            hosts: {a: {socket: s}, b: {socket: ./s}}                        | same address as 'a'
            """)
    void namesWhatIsWrongWithTheConfiguration(String configuration, String problem) {
        assertThatThrownBy(() -> incus(configuration, folder))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(problem);
    }

    private Optional<Path> find(Map<String, String> variables) {
        return IncusSockets.find(IncusSockets.candidates(new HostMachine(variables, folder), folder));
    }
}
