package dev.shakedown.xo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.core.Blame;
import dev.shakedown.core.Environment;
import dev.shakedown.core.Fault;
import dev.shakedown.core.TestingTrial;
import dev.shakedown.support.Await;
import dev.shakedown.support.Host;
import dev.shakedown.support.Secrets;
import dev.shakedown.xo.gateway.Mark;
import dev.shakedown.xo.rpc.Account;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Names;
import dev.shakedown.xo.rpc.RpcServer;
import dev.shakedown.xo.rpc.Wire;
import dev.shakedown.xo.simulator.Hardware;
import dev.shakedown.xo.simulator.PoolState;
import dev.shakedown.xo.simulator.Simulator;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulator stands in for a real server that loses its pool. */
@Timeout(120)
class PoolOutageTest {
    private final Vertx vertx = Vertx.vertx();
    private final Simulator simulator = new Simulator(Hardware.DEFAULT, 1);
    private final Calls server = new Calls(simulator);
    private final TestingTrial trial = newTrial();
    private volatile Consumer<String> beforeCall = method -> {};
    private String url;

    @AfterEach
    void stop() {
        Await.awaitUninterruptibly(vertx.close());
    }

    @ParameterizedTest
    @EnumSource(names = {"HOST_OFFLINE", "UNREACHABLE", "DROPPED_OUT"})
    void itIsTheEnvironmentsErrorAndTheLeaseOutlastsIt(PoolState outage) throws Exception {
        RealTarget target = target(Duration.ZERO);
        try (Target.Share share = open(target, trial)) {
            Calls calls = new Calls(share.api());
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
    void aPoolOutOfSightIsNotGradedAsEmpty() throws Exception {
        try (Target.Share share = open(target(Duration.ZERO), trial)) {
            assertThat(share.api().objects("VM")).isEmpty();
            simulator.setPoolState(PoolState.DROPPED_OUT);
            assertEnvironmentsFault(() -> share.api().objects("VM"));
            assertEnvironmentsFault(() -> share.api().call("xo.getAllObjects", Wire.object()));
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
        try (Target.Share share = open(target(Duration.ZERO), trial)) {
            Calls calls = new Calls(share.api());
            String vm = calls.create("app", 1);
            assertEnvironmentsFault(() -> calls.on(moment, vm));
            simulator.setPoolState(moment.equals("vm.delete") ? PoolState.CONNECTED : PoolState.DROPPED_OUT);
        }
        assertThat(trial.leases).hasSize(1);
    }

    @Test
    void cleanupWaitsForThePool() throws Exception {
        try (Target.Share share = open(target(Duration.ofMinutes(1)), trial)) {
            new Calls(share.api()).boot("app", 1);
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
        Mark mark = Mark.random();
        server.on("tag.add", server.create("left", 1), "tag", mark.tag());
        String handle = mark.tag() + " at " + url + (namesPool ? " in pool " + server.id("pool", Names.POOL) : "");

        simulator.setPoolState(PoolState.DROPPED_OUT);
        assertThatThrownBy(() -> target.reap(handle))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("pool");
        simulator.setPoolState(PoolState.CONNECTED);
        target.reap(handle);
        assertThat(server.names()).isEmpty();
    }

    private RealTarget target(Duration patience) {
        Account account = new Account(Names.USER, Names.PASSWORD);
        Api watched = (method, params) -> {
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
        Host host = new Host(Map.of("TOKEN", account.newToken()), Path.of("/"));
        String settings = "{url: '" + url + "', token_env: TOKEN, " + ServerTest.GROUNDS + "}";
        return new RealTarget(
                Lab.read(settings, node -> Server.read(node, host, new Secrets())), () -> vertx, patience);
    }

    private static Target.Share open(RealTarget target, TestingTrial trial) throws InterruptedException {
        return target.open(trial, Lab.read("quota_gib: 2", Site::read));
    }

    private static TestingTrial newTrial() {
        return new TestingTrial(TestingTrial.newTask(Environment.NONE, null, Map.of()));
    }

    private static void assertEnvironmentsFault(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        Fault.class,
                        fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
    }
}
