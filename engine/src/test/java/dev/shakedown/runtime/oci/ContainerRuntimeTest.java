package dev.shakedown.runtime.oci;

import static dev.shakedown.runtime.oci.TestingContainers.BASE_IMAGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpServer;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(600)
class ContainerRuntimeTest {
    private final TestingTrial trial = TestingContainers.newTrial();

    static String script(Guest guest, String script) throws InterruptedException {
        MachineSession.Output output =
                guest.runScript(script, CommandContext.DEFAULT, new byte[0], Duration.ofMinutes(1));
        return (output.stdout() + output.stderr()).strip();
    }

    private static ContainerRuntime runtime(Map<String, String> files) throws Exception {
        return TestingContainers.host()
                .runtime(ContainerRequest.of(
                        files.containsKey("Dockerfile") ? null : BASE_IMAGE, FileTree.ofText(files)));
    }

    private static ContainerRuntime compose(String services) throws Exception {
        return runtime(Map.of(
                "compose.yaml",
                "services:\n" + services.replace("BASE", BASE_IMAGE).indent(2),
                "shared/seed",
                "seed\n"));
    }

    private Failure failureOf(ContainerRuntime runtime) {
        Failure failure = catchThrowableOfType(TrialFault.class, () -> runtime.start(trial))
                .failure();
        assertThat(trial.leases).isEmpty();
        return failure;
    }

    /** A command may report that it was killed before the engine knows that the container has ended. */
    private static Blame blameOnceGone(Guest guest) throws InterruptedException {
        while (true) {
            try {
                script(guest, "touch end; sleep 50");
            } catch (TrialFault fault) {
                assertThat(fault.output()).isNull();
                return fault.failure().blame();
            }
        }
    }

    @Test
    void aContainerHasItsCapsAndOnlyItsLoopback() throws Exception {
        try (Guest guest =
                compose("main: {mem_limit: 48m, cpus: 0.5, pids_limit: 40}").start(trial)) {
            assertThat(script(guest, "cd /sys/fs/cgroup; cat pids.max pids/pids.max cpu.max cpu/cpu.cfs_quota_us 2>&-"))
                    .matches("40\n50000( 100000)?");
            assertThat(script(guest, "head -c 200m /dev/zero | tail >/dev/null; echo $?"))
                    .startsWith("137");
            assertThat(script(guest, "grep -o '^ *[a-z0-9]*:' /proc/net/dev; cat /proc/net/route | wc -l"))
                    .contains("lo:")
                    .doesNotContain("eth")
                    .matches("(?s).*\n[01]");
            assertThat(script(guest, "kill -9 -1; echo alive")).isEqualTo("alive");
            assertThat(script(guest, "echo still")).isEqualTo("still");
        }
        assertThat(trial.leases).isEmpty();
    }

    @Test
    void anImageIsBuiltOnceAndItsUserOwnsWhatIsCopiedIn() throws Exception {
        Map<String, String> files = Map.of(
                "Dockerfile",
                "FROM " + BASE_IMAGE + "\nRUN cat /proc/sys/kernel/random/uuid >/built\nUSER nobody\nWORKDIR /tmp");
        ContainerRuntime runtime = runtime(files);
        Map<String, String> digests = runtime.prepare();
        assertThat(digests.values()).anyMatch(digest -> digest.matches("sha256:\\p{XDigit}{64}"));
        assertThat(runtime(files).prepare()).isEqualTo(digests);
        try (Guest guest = runtime.start(trial)) {
            guest.copyIn("in", FileTree.ofText(Map.of("deep/file", "text")));
            assertThat(script(guest, "stat -c %U in in/deep in/deep/file | uniq; ln -s in/deep/file link"))
                    .isEqualTo("nobody");
            assertThat(guest.read("link")).contains("text".getBytes(UTF_8));
            script(guest, "head -c 3000000 /dev/zero >in/large; ln in/large in/again; ln -s in folder");
            assertThat(guest.read("in/large").orElseThrow()).hasSize(3_000_000);
            assertThat(guest.copyOut("folder").entries()).containsOnlyKeys("deep/file", "large", "again");
        }
    }

    @Test
    void aFailedBuildIsTheTasksErrorAndAFailedPullTheEnvironments() throws Exception {
        ContainerRuntime broken = runtime(Map.of("Dockerfile", "FROM " + BASE_IMAGE + "\nRUN echo $((6 * 7)); exit 3"));
        assertThat(broken.prepare()).containsOnlyKeys("container engine");
        Failure build = failureOf(broken);
        assertThat(build.blame()).isEqualTo(Blame.TASK);
        assertThat(build.reason()).contains("did not build", "42");

        HttpServer registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.start();
        try {
            String image = "127.0.0.1:" + registry.getAddress().getPort() + "/missing";
            Failure pull = failureOf(compose("main: {image: '" + image + "'}"));
            assertThat(pull.blame()).isEqualTo(Blame.ENVIRONMENT);
            assertThat(pull.reason()).contains(image + " could not be pulled");
        } finally {
            registry.stop(0);
        }
    }

    @Test
    void servicesStartInOrderAndReachEachOtherByName() throws Exception {
        ContainerRuntime runtime = compose("""
                main:
                  volumes: ["./shared:/shared"]
                  depends_on:
                    web: {condition: service_healthy}
                    once: {condition: service_completed_successfully}
                once:
                  image: BASE
                  network_mode: none
                  volumes: ["./shared:/out"]
                  command: sh -c 'sleep 0.3; echo done >>/out/seed'
                web:
                  image: BASE
                  networks: {default: {aliases: [shop]}, back: }
                  command: sh -c 'sleep 0.5; exec socat TCP-LISTEN:80,fork SYSTEM:"echo web"'
                  healthcheck: {test: "bash -c ': </dev/tcp/127.0.0.1/80'"}
                store:
                  image: BASE
                  networks: [back]
                  volumes: ["./shared/seed:/etc/page:ro"]
                  command: socat -U TCP-LISTEN:80,fork OPEN:/etc/page
                  healthcheck: {test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/80"]}
                """);
        try (ContainerGuest guest = runtime.start(trial)) {
            assertThat(script(guest, "cat /shared/seed - </dev/tcp/shop/80")).isEqualTo("seed\ndone\nweb");
            ContainerGuest web = guest.service("web").orElseThrow();
            assertThat(script(web, "uname -n; cat </dev/tcp/store/80")).isEqualTo("web\nseed");
            String store = script(web, "grep store /etc/hosts | cut -d' ' -f1");
            assertThat(script(guest, "cat </dev/tcp/" + store + "/80")).contains("refused");
        }
        assertThat(trial.leases).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main: {command: sh -c 'echo farewell; exit 4'}                       | ended with exit code 4\\nfarewell
            main: {healthcheck: {test: echo not yet; false, interval: 10ms}}     | did not become healthy. not yet
            main: {entrypoint: no-such-program}                                  | no-such-program
            main: {user: no-such-user}                                           | no-such-user
            """)
    void aServiceThatDoesNotComeUpIsTheTasksError(String services, String reason) throws Exception {
        Failure failure = failureOf(compose(services));
        assertThat(failure.reason()).containsPattern(reason);
        assertThat(failure.blame()).isEqualTo(Blame.TASK);
    }

    @Test
    void theHealthCheckOfAServicesImageIsAwaited() throws Exception {
        Failure failure = failureOf(runtime(Map.of(
                "compose.yaml",
                "services: {main: {}, db: {build: db}}",
                "db/Dockerfile",
                "FROM " + BASE_IMAGE + "\nHEALTHCHECK --interval=10ms CMD echo starting; false\nCMD sleep 600\n")));
        assertThat(failure.reason()).contains("did not become healthy", "starting");
    }

    @Test
    void aContainerThatItsWorkEndsIsTheModelsFaultAndOneThatIsRemovedIsNot() throws Exception {
        try (Guest guest = compose("main: {command: \"sh -c 'until [ -e end ]; do sleep 0.1; done'\"}")
                .start(trial)) {
            assertThat(blameOnceGone(guest)).isEqualTo(Blame.MODEL);
            TestingContainers.host().reap(trial.leases.iterator().next());
            assertThat(blameOnceGone(guest)).isEqualTo(Blame.ENVIRONMENT);
            assertThatThrownBy(() -> guest.read("end")).isInstanceOf(TrialFault.class);
        }
    }

    @Test
    void aKilledFirstProcessIsTheModelsFaultUnlessTheEngineWasAskedTo() throws Exception {
        try (Guest guest = compose("main: {command: \"sh -c 'until [ -e end ]; do sleep 0.1; done; exit 137'\"}")
                .start(trial)) {
            assertThat(blameOnceGone(guest)).isEqualTo(Blame.MODEL);
        }
        for (String request : List.of("/kill", "/stop")) {
            try (ContainerGuest guest = runtime(Map.of()).start(trial)) {
                guest.container().api().post(guest.container().uri(request));
                assertThat(blameOnceGone(guest)).as(request).isEqualTo(Blame.ENVIRONMENT);
            }
        }
    }

    @Test
    void aContainerThatWritesPastItsCapIsEndedAndTheModelBlamed() throws Exception {
        ContainerHost host =
                TestingContainers.host(new ContainerSettings(Set.of(), Set.of(), List.of(), null, null, 8));
        try (Guest guest =
                host.runtime(ContainerRequest.of(BASE_IMAGE, FileTree.EMPTY)).start(trial)) {
            Failure failure = catchThrowableOfType(
                            TrialFault.class, () -> script(guest, "head -c 9m /dev/zero >/var/large; sleep 500"))
                    .failure();
            assertThat(failure.reason()).contains("cap of 8 MiB of disk");
            assertThat(failure.blame()).isEqualTo(Blame.MODEL);
        }
    }

    @Test
    void trialsClaimTheirCapsFromTheMachinesCapacity() throws Exception {
        ContainerHost host =
                TestingContainers.host(new ContainerSettings(Set.of(), Set.of(), List.of(), 300, 3.0, 100));
        Function<String, ContainerRuntime> withMemory = size -> host.runtime(ContainerRequest.of(
                BASE_IMAGE, FileTree.ofText(Map.of("compose.yaml", "services: {main: {mem_limit: " + size + "}}"))));
        assertThat(withMemory.apply("100m").claims())
                .extracting(
                        claim -> claim.units() + " of " + claim.pool().load().size())
                .containsExactly("100 of 300", "100 of 300");
        assertThat(withMemory.apply("400m").claims().getFirst().units()).isEqualTo(300);
        assertThat(withMemory.apply("900t").skipReason().orElseThrow()).contains("MiB of memory");
    }
}
