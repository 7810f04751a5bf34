package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.RpcServer;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.benchmarks.xo.simulator.PoolState;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulator stands in for a real server that loses its pool. */
@Timeout(120)
@ExtendWith(VertxExtension.class)
class PoolOutageTest {
    private Vertx vertx;
    private final XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
    private final XoCalls server = new XoCalls(simulator);
    private final TestingTrial trial = newTrial();
    private volatile Consumer<String> beforeCall = method -> {};
    private String url;

    @BeforeEach
    void takeVertx(Vertx vertx) {
        this.vertx = vertx;
    }

    @ParameterizedTest
    @EnumSource(names = {"HOST_OFFLINE", "UNREACHABLE", "DROPPED_OUT"})
    void itIsTheEnvironmentsErrorAndTheLeaseOutlastsIt(PoolState outage) throws Exception {
        RealTarget target = target(Duration.ZERO);
        try (XoTarget.Share share = open(target, trial)) {
            XoCalls calls = new XoCalls(share.api());
            String vm = calls.create("app", 1);
            simulator.setPoolState(outage);
            assertEnvironmentsFault(() -> calls.on("vm.start", vm));
        }
        assertThat(trial.leases).hasSize(1);

        simulator.setPoolState(PoolState.CONNECTED);
        assertThat(server.names()).containsExactly("app");
        open(target, newTrial()).close();
        assertThat(server.names()).as("the next trial removes it").isEmpty();
    }

    @Test
    void anUnlistedPoolIsNotGradedAsEmpty() throws Exception {
        try (XoTarget.Share share = open(target(Duration.ZERO), trial)) {
            assertThat(share.api().objects("VM")).isEmpty();
            simulator.setPoolState(PoolState.DROPPED_OUT);
            assertEnvironmentsFault(() -> share.api().objects("VM"));
            assertEnvironmentsFault(() -> share.api().call("xo.getAllObjects", RpcJson.object()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"vm.start", "vm.delete"})
    void noSuchObjectFromAPoolThatJustDroppedOutProvesNothing(String moment) throws Exception {
        beforeCall = method -> {
            if (method.equals(moment)) {
                simulator.setPoolState(PoolState.DROPPED_OUT);
            }
        };
        try (XoTarget.Share share = open(target(Duration.ZERO), trial)) {
            XoCalls calls = new XoCalls(share.api());
            String vm = calls.create("app", 1);
            assertEnvironmentsFault(() -> calls.on(moment, vm));
            simulator.setPoolState(moment.equals("vm.delete") ? PoolState.CONNECTED : PoolState.DROPPED_OUT);
        }
        assertThat(trial.leases).hasSize(1);
    }

    @Test
    void cleanupWaitsForThePool() throws Exception {
        try (XoTarget.Share share = open(target(Duration.ofMinutes(1)), trial)) {
            new XoCalls(share.api()).boot("app", 1);
            simulator.setPoolState(PoolState.DROPPED_OUT);
            AtomicInteger looks = new AtomicInteger();
            beforeCall = method -> {
                if (looks.incrementAndGet() == 2) {
                    simulator.setPoolState(PoolState.CONNECTED);
                }
            };
        }
        assertThat(trial.leases).isEmpty();
        assertThat(server.names()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLaterCommandKeepsTheLeaseUntilItSeesThePool(boolean namesPool) throws Exception {
        RealTarget target = target(Duration.ZERO);
        OwnershipMark mark = OwnershipMark.random();
        server.on("tag.add", server.create("left", 1), "tag", mark.tag());
        String handle = mark.tag() + " at " + url + (namesPool ? " in pool " + server.id("pool", XoNames.POOL) : "");

        simulator.setPoolState(PoolState.DROPPED_OUT);
        assertThatThrownBy(() -> target.reap(handle))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("pool");
        simulator.setPoolState(PoolState.CONNECTED);
        target.reap(handle);
        assertThat(server.names()).isEmpty();
    }

    private RealTarget target(Duration patience) {
        XoAccount account = new XoAccount(XoNames.USER, XoNames.PASSWORD);
        XoRpcApi watched = (method, params) -> {
            beforeCall.accept(method);
            return simulator.call(method, params);
        };
        RpcServer listening = new RpcServer(
                vertx,
                new HttpServerOptions(),
                account,
                watched,
                request -> request.response().end());
        url = "ws://127.0.0.1:" + listening.listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
        HostMachine host = new HostMachine(Map.of("TOKEN", account.newToken()), Path.of("/"));
        String settings = "{url: '" + url + "', token_env: TOKEN, " + XoServerSettingsTest.BASE_RESOURCES + "}";
        return new RealTarget(
                XoTrials.read(settings, node -> XoServerSettings.read(node, host, new Secrets())),
                () -> vertx,
                false,
                patience);
    }

    private static XoTarget.Share open(RealTarget target, TestingTrial trial) throws InterruptedException {
        return target.open(trial, XoTrials.read("quota_gib: 2", XoOptions::read));
    }

    private static TestingTrial newTrial() {
        return new TestingTrial(TestingTrial.newTask(Environment.NONE, null, Map.of()));
    }

    private static void assertEnvironmentsFault(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
    }
}
