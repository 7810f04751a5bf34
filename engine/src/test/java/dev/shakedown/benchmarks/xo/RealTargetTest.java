package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcServer;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.simulator.PoolState;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.junit5.VertxExtension;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The command line and the real provider, with one shared simulator standing in for a real server. */
@Timeout(900)
@ExtendWith(VertxExtension.class)
class RealTargetTest {
    private final XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
    private final XoCalls server = new XoCalls(simulator);
    private final XoAccount account = new XoAccount("owner", "the real password");
    private final AtomicInteger mostVms = new AtomicInteger();
    private final CountDownLatch stalled = new CountDownLatch(1);
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile boolean stalling;
    private final AtomicInteger looksForPool = new AtomicInteger();
    private volatile PoolState atStart = PoolState.CONNECTED;
    private TestingCli cli;
    private String settings;

    @BeforeEach
    void setUp(Vertx vertx, @TempDir Path folder) throws Exception {
        XoTrials trials = new XoTrials(vertx, folder, "{}", Map.of());
        server.boot("app", 4);
        RpcServer watched = new RpcServer(
                vertx,
                new HttpServerOptions(),
                account,
                this::watch,
                request -> request.response().setStatusCode(404).end());
        int port = watched.listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
        cli = new TestingCli(folder);
        cli.environment.put("TF_CLI_CONFIG_FILE", trials.host.variables().get("TF_CLI_CONFIG_FILE"));
        cli.environment.put("XO_PASSWORD", "the real password");
        settings = "xo: {target: real, server: {url: 'ws://127.0.0.1:" + port
                + "', username: owner, password_env: XO_PASSWORD, " + XoServerSettingsTest.BASE_RESOURCES + "}}";
        cli.write("shakedown.yaml", settings);
        cli.write("mine/one/task.yaml", """
            prompt: Make a VM named app with 2 GB.
            environment: {type: xo, quota_gib: 7}
            solver: terraform
            checks:
              - name: alone
                expect: vms.size() == 1 && vms[0].memory_gib == 2 && vms[0].tags == [] && second_plan.empty && before.vms == []
            """);
        cli.write(
                "mine/one/solution/main.tf",
                XoTrials.PREAMBLE + XoTrials.vm("app", "\"app\"", 2, "auto_poweron = true"));
    }

    @AfterEach
    void stop() {
        over.countDown();
    }

    private JsonNode watch(String method, JsonNode params) throws InterruptedException {
        if (stalling && method.equals("vm.start")) {
            stalled.countDown();
            over.await();
        }
        if (method.equals("vm.start")) {
            simulator.setPoolState(atStart);
            looksForPool.set(0);
        } else if (params.at("/filter/type").asString("").equals("pool") && looksForPool.incrementAndGet() == 3) {
            // By now it is the cleanup that waits.
            simulator.setPoolState(PoolState.CONNECTED);
        }
        JsonNode result = simulator.call(method, params);
        mostVms.accumulateAndGet(server.names().size(), Math::max);
        return result;
    }

    @Test
    void trialsShareTheServerByItsFreeMemoryAndLeaveNothing() throws Exception {
        String original = server.id("VM", "app");

        assertThat(cli.run("run mine --models oracle --repeats 3").expect(0).out())
                .contains("Xen Orchestra was real");

        assertThat(cli.trials())
                .hasSize(3)
                .allSatisfy(trial -> assertThat(trial.toString())
                        .contains("\"status\":\"passed\"", "\"target\":\"real\"", "\"orphaned_vms\":0.0"));
        assertThat(mostVms.get())
                .as("15 GiB are to be had: two trials, beside the VM that was there")
                .isBetween(2, 3);
        assertThat(simulator.objects("VM")).extracting(RpcJson::id).containsExactly(original);
        assertThat(simulator.objects("pool")).noneMatch(pool -> RpcJson.flag(pool, "auto_poweron"));
        assertThat(cli.report().at("/sweep/target").asString()).isEqualTo("real");
        assertThat(cli.run("show latest one:oracle:1").expect(0).out())
                .contains("Xen Orchestra was real")
                .doesNotContain("the real password");

        cli.write("shakedown.yaml", settings.replace("target: real", "target: simulator"));
        assertThat(cli.run("extend latest --repeats 4").expect(2).err()).contains("cannot be mixed");
        assertThat(cli.run("run mine --models oracle").expect(0).out()).contains("Xen Orchestra was simulated");
        assertThat(cli.trials().getFirst().toString()).contains("\"status\":\"passed\"", "\"target\":\"simulated\"");
    }

    @Test
    void aRegradeActsOnTheServerOnlyWhenAskedTo() throws Exception {
        cli.run("run mine --models oracle").expect(0);
        Path task = cli.folder.resolve("mine/one/task.yaml");
        Files.writeString(task, "  - {file: main.tf, contains: app}\n", StandardOpenOption.APPEND);
        mostVms.set(0);

        assertThat(cli.run("regrade latest").expect(2).err()).contains("keeps its grades", "--real-server");
        assertThat(mostVms).hasValue(0);

        assertThat(cli.run("regrade latest --real-server").expect(0).out()).contains("1 new grade, 0 with");
        assertThat(mostVms).hasValue(2);
        assertThat(server.names()).containsExactly("app");
    }

    @ParameterizedTest
    @EnumSource(names = {"HOST_OFFLINE", "DROPPED_OUT"})
    void anOutageIsNoFailureOfTheModelAndLeaksNothing(PoolState outage) throws Exception {
        atStart = outage;
        cli.run("run mine --models oracle");

        assertThat(cli.trials()).singleElement().asString().contains("\"status\":\"error\"", "environment_lost");
        simulator.setPoolState(PoolState.CONNECTED);
        cli.run("clean").expect(0);
        assertThat(server.names()).containsExactly("app");
    }

    @Test
    void resumeRemovesWhatAKillLeftAndOnlyCleanRemovesWhatWasKept() throws Exception {
        String original = server.id("VM", "app");
        stalling = true;
        Process process = cli.start("run mine --models oracle");
        try {
            Eventually.holds(() -> stalled.getCount() == 0 || !process.isAlive());
        } finally {
            process.destroyForcibly().waitFor();
        }
        stalling = false;
        assertThat(simulator.objects("VM"))
                .as(cli.log())
                .extracting(vm -> RpcJson.text(vm, "power_state"))
                .containsExactly("Running", "Halted");
        Eventually.holds(() -> cli.report().at("/sweep/status").asString().equals("interrupted"));

        cli.run("resume latest --keep").expect(0);
        assertThat(simulator.objects("VM"))
                .extracting(vm -> RpcJson.text(vm, "power_state"))
                .containsExactly("Running", "Running");
        assertThat(cli.run("show latest one").out())
                .contains(simulator.objects("VM").getLast().at("/tags/0").asString());

        cli.run("resume latest").expect(0);
        assertThat(server.names()).hasSize(2);
        cli.run("clean").expect(0);
        assertThat(simulator.objects("VM")).extracting(RpcJson::id).containsExactly(original);
    }
}
