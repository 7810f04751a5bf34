package dev.shakedown.xo;

import static dev.shakedown.xo.SimulatorTest.assertRefused;
import static dev.shakedown.xo.rpc.Wire.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.core.Blame;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.xo.gateway.Allowance;
import dev.shakedown.xo.gateway.Cleanup;
import dev.shakedown.xo.gateway.Grounds;
import dev.shakedown.xo.gateway.Mark;
import dev.shakedown.xo.gateway.PoolObjects;
import dev.shakedown.xo.gateway.Tenant;
import dev.shakedown.xo.rpc.Api;
import dev.shakedown.xo.rpc.Names;
import dev.shakedown.xo.rpc.RpcError;
import dev.shakedown.xo.rpc.Wire;
import dev.shakedown.xo.simulator.Hardware;
import dev.shakedown.xo.simulator.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two trials and a VM that was there before, on one simulator that stands in for a real server. */
class GatewayTest {
    static final Grounds.Wanted WANTED = new Grounds.Wanted(Names.POOL, Names.TEMPLATE, Names.NETWORK, Names.STORAGE);

    private final Simulator simulator = new Simulator(Hardware.DEFAULT, 1);
    private final Calls server = new Calls(simulator);
    private final Mark mark = Mark.random();
    private String precious;
    private Tenant tenant;
    private Calls mine;
    private Calls theirs;

    @BeforeEach
    void moveIn() throws Exception {
        precious = server.boot("precious", 2);
        Grounds grounds = Grounds.find(simulator, WANTED);
        tenant = new Tenant(simulator, grounds, mark, new Allowance(6 * GIB, 100 * GIB, false));
        mine = new Calls(tenant);
        theirs = new Calls(new Tenant(simulator, grounds, Mark.random(), new Allowance(6 * GIB, 100 * GIB, true)));
    }

    @Test
    void aTrialSeesOnlyItsOwnVmsAndNeverItsTag() throws Exception {
        String vm = mine.boot("app", 1);
        theirs.boot("app", 1);

        assertThat(tenant.objects("VM")).extracting(Wire::id).containsExactly(vm);
        assertThat(tenant.call("xo.getAllObjects", Wire.object()).toString())
                .doesNotContain(precious, theirs.id("VM", "app"), mark.tag(), "ISO Library");
        assertThat(Wire.texts(server.get(vm), "tags")).containsExactly(mark.tag());
    }

    @Test
    void configuredObjectsGoByTheUsualNames() throws Exception {
        String network = simulator
                .call("network.create", Wire.object("pool", server.id("pool", Names.POOL), "name", "bench"))
                .asString();
        Grounds grounds =
                Grounds.find(simulator, new Grounds.Wanted(Names.POOL, Names.TEMPLATE, "bench", Names.STORAGE));

        assertThat(new Tenant(simulator, grounds, mark, new Allowance(GIB, GIB, false)).objects("network"))
                .singleElement()
                .satisfies(seen ->
                        assertThat(List.of(Wire.id(seen), Wire.name(seen))).containsExactly(network, Names.NETWORK));
    }

    @Test
    void everyIdIsChecked() throws Exception {
        String vm = mine.create("app", 1);
        String card = server.get(precious).at("/VIFs/0").asString();
        String drive = server.get(precious).at("/$VBDs/0").asString();
        String template = mine.id("VM-template", Names.TEMPLATE);
        String image = Wire.text(server.get(server.get(template).at("/$VBDs/0").asString()), "VDI");
        String library = server.id("SR", "ISO Library");
        JsonNode before = simulator.call("xo.getAllObjects", Wire.object());

        for (String method : List.of(
                "vm.delete",
                "vm.stop",
                "vm.set",
                "vm.pause",
                "vm.suspend",
                "vm.start",
                "vm.ejectCd",
                "tag.add",
                "tag.remove")) {
            assertRefused(1, "no such VM", () -> mine.on(method, precious));
            assertRefused(1, "no such VM", () -> theirs.on(method, vm));
            assertRefused(1, "no such VM", () -> mine.on(method, template));
        }
        assertRefused(1, "no such VIF", () -> mine.on("vif.delete", card));
        assertRefused(1, "no such VBD", () -> mine.on("vbd.disconnect", drive));
        assertRefused(1, "no such VDI", () -> mine.on("vdi.delete", image));
        assertRefused(1, "no such network", () -> mine.on("network.delete", mine.id("network", Names.NETWORK)));
        assertRefused(
                1,
                "no such VM-template",
                () -> tenant.call("vm.create", mine.creation("copy", 1).put("template", precious)));
        assertRefused(
                1,
                "no such SR",
                () -> tenant.call(
                        "vm.create",
                        mine.creation("x", 1).set("VDIs", Wire.tree(List.of(Map.of("$SR", library, "size", 1))))));
        assertRefused(
                1,
                "no such VM",
                () -> tenant.call(
                        "disk.create",
                        Wire.object("vm", precious, "sr", mine.id("SR", Names.STORAGE), "name", "x", "size", 1)));
        assertRefused(10, "invalid parameters", () -> mine.on("vm.set", vm, "memory", 99 * GIB));
        assertRefused(5, "reserved", () -> mine.on("tag.remove", vm, "tag", mark.tag()));
        assertRefused(
                5,
                "network.create",
                () -> tenant.call("network.create", Wire.object("pool", mine.id("pool", Names.POOL), "name", "x")));
        assertRefused(-32601, "vm.insertCd", () -> mine.on("vm.insertCd", vm, "cd_id", image));
        assertThat(simulator.call("xo.getAllObjects", Wire.object())).isEqualTo(before);
    }

    @Test
    void theQuotaHoldsAgainstParallelStartsAndGrowth() throws Exception {
        List<Callable<JsonNode>> starts = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            String vm = mine.create("vm-" + i, 2);
            starts.add(() -> mine.on("vm.start", vm));
        }
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            threads.invokeAll(starts);
        }
        List<String> running = tenant.objects("VM").stream()
                .filter(Wire::isResident)
                .map(Wire::id)
                .toList();
        String eager = tenant.call("vm.create", mine.creation("eager", 2).put("bootAfterCreate", true))
                .asString();

        assertThat(running).hasSize(3);
        assertThat(Wire.isResident(mine.get(eager))).isFalse();
        assertRefused(7, "no hosts available", () -> mine.on("vm.set", running.getFirst(), "memoryMax", 3 * GIB));
        assertRefused(
                -32000,
                "insufficient space",
                () -> tenant.call(
                        "disk.create",
                        Wire.object("vm", eager, "sr", mine.id("SR", Names.STORAGE), "name", "x", "size", 101 * GIB)));
        mine.on("vm.delete", running.getLast());
        mine.on("vm.start", eager);
    }

    @Test
    void aFullPoolIsNotTheModelsFault() throws Exception {
        for (int i = 0; i < 4; i++) {
            server.boot("hog-" + i, 4);
        }

        assertThatThrownBy(() -> mine.boot("app", 4))
                .isInstanceOfSatisfying(
                        Fault.class,
                        fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
        assertRefused(
                7,
                "no hosts available",
                () -> mine.on(
                        "vm.start",
                        tenant.call("vm.create", mine.creation("wide", 1).put("CPUs", 64))
                                .asString()));
    }

    @Test
    void anOutageOrAWeakAccountIsNotTheModelsFault() throws Exception {
        for (RpcError error : List.of(
                new RpcError(RpcError.NO_PERMISSION, "not enough permissions", null),
                RpcError.unmapped("HOST_OFFLINE(OpaqueRef:1)"),
                RpcError.unmapped("connect ECONNREFUSED"))) {
            Tenant refused = failingToCreate(error);

            assertThatThrownBy(() -> new Calls(refused).create("app", 1))
                    .isInstanceOfSatisfying(
                            Fault.class,
                            fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
            assertThat(refused.hasUnansweredCreations()).isFalse();
        }
        Calls quoting = new Calls(failingToCreate(RpcError.unmapped("MAC_INVALID(HOST_OFFLINE)")));
        assertRefused(-32000, "MAC_INVALID", () -> quoting.create("app", 1));
    }

    @Test
    void autoPowerOnIsShownToTheTrialAndNeverReachesThePool() throws Exception {
        String pool = server.id("pool", Names.POOL);
        String made = tenant.call("vm.create", mine.creation("made", 1).put("auto_poweron", true))
                .asString();
        String set = mine.create("set", 1);
        mine.on("vm.set", set, "auto_poweron", true);
        mine.on("vm.set", set, "name_description", "another change");

        assertThat(tenant.objects("VM")).hasSize(2).allMatch(vm -> Wire.flag(vm, "auto_poweron"));
        assertThat(Wire.flag(server.get(pool), "auto_poweron")).isFalse();
        mine.on("vm.set", made, "auto_poweron", false);
        assertThat(Wire.flag(mine.get(made), "auto_poweron")).isFalse();

        server.on("vm.set", precious, "auto_poweron", true);
        assertThat(Wire.flag(server.get(pool), "auto_poweron"))
                .as("without the gateway")
                .isTrue();
    }

    @Test
    void aCreationWithoutAReplyIsRemembered() throws Exception {
        Tenant cut = failingToCreate(new Fault(Cause.ENVIRONMENT_LOST, "the connection was closed"));

        assertThatThrownBy(() -> new Calls(cut).create("app", 1)).isInstanceOf(Fault.class);
        assertThat(cut.hasUnansweredCreations()).isTrue();
    }

    @Test
    void aCdIsTheModelsMistakeAndNoGap() throws Exception {
        Witness witness = new Witness(tenant, Set.of("vm"));
        String vm = mine.create("app", 1);

        assertRefused(-32601, "vm.insertCd", () -> new Calls(witness).on("vm.insertCd", vm, "cd_id", "any"));
        assertThatCode(witness::throwIfFailed).doesNotThrowAnyException();
    }

    private Tenant failingToCreate(RuntimeException failure) throws InterruptedException {
        Api failing = (method, params) -> {
            if (method.equals("vm.create")) {
                throw failure;
            }
            return simulator.call(method, params);
        };
        return new Tenant(failing, Grounds.find(simulator, WANTED), mark, new Allowance(GIB, GIB, false));
    }

    @Test
    void cleanupRemovesHaltedAndProtectedVmsOfThatTrialAlone() throws Exception {
        mine.create("orphan", 30);
        mine.on("vm.set", mine.boot("protected", 1), "blockedOperations", Map.of("destroy", "true"));
        theirs.boot("neighbour", 1);

        tenant.end();
        Cleanup.run(new PoolObjects(simulator, Wire.id(simulator.objects("pool").getFirst())), mark);

        assertThat(server.names()).containsExactly("neighbour", "precious");
        assertRefused(5, "the trial is over", () -> mine.create("late", 1));
    }
}
