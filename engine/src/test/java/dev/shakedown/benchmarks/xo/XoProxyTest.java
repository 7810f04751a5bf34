package dev.shakedown.benchmarks.xo;

import static dev.shakedown.benchmarks.xo.SimulatorTest.assertRefused;
import static dev.shakedown.benchmarks.xo.rpc.RpcJson.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.xo.proxy.BaseResources;
import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.proxy.PoolObjects;
import dev.shakedown.benchmarks.xo.proxy.XoCleanup;
import dev.shakedown.benchmarks.xo.proxy.XoProxy;
import dev.shakedown.benchmarks.xo.proxy.XoTrialLimits;
import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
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
@QuickTier
class XoProxyTest {
    static final BaseResources.Names WANTED =
            new BaseResources.Names(XoNames.POOL, XoNames.TEMPLATE, XoNames.NETWORK, XoNames.STORAGE);

    private final XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
    private final XoCalls server = new XoCalls(simulator);
    private final OwnershipMark mark = OwnershipMark.random();
    private String precious;
    private XoProxy proxy;
    private XoCalls mine;
    private XoCalls theirs;

    @BeforeEach
    void setUp() throws Exception {
        precious = server.boot("precious", 2);
        BaseResources base = BaseResources.find(simulator, WANTED);
        proxy = new XoProxy(simulator, base, mark, new XoTrialLimits(6 * GIB, 100 * GIB, false));
        mine = new XoCalls(proxy);
        theirs = new XoCalls(
                new XoProxy(simulator, base, OwnershipMark.random(), new XoTrialLimits(6 * GIB, 100 * GIB, true)));
    }

    @Test
    void aTrialSeesOnlyItsOwnVmsAndNeverItsTag() throws Exception {
        String vm = mine.boot("app", 1);
        theirs.boot("app", 1);

        assertThat(proxy.objects("VM")).extracting(RpcJson::id).containsExactly(vm);
        assertThat(proxy.call("xo.getAllObjects", RpcJson.object()).toString())
                .doesNotContain(precious, theirs.id("VM", "app"), mark.tag(), "ISO Library");
        assertThat(RpcJson.texts(server.get(vm), "tags")).containsExactly(mark.tag());
    }

    @Test
    void configuredObjectsGoByTheUsualNames() throws Exception {
        String network = simulator
                .call(
                        "network.create",
                        RpcJson.object("pool", server.id("pool", XoNames.POOL)).and("name", "bench"))
                .asString();
        BaseResources base = BaseResources.find(
                simulator, new BaseResources.Names(XoNames.POOL, XoNames.TEMPLATE, "bench", XoNames.STORAGE));

        assertThat(new XoProxy(simulator, base, mark, new XoTrialLimits(GIB, GIB, false)).objects("network"))
                .singleElement()
                .satisfies(seen -> assertThat(List.of(RpcJson.id(seen), RpcJson.name(seen)))
                        .containsExactly(network, XoNames.NETWORK));
    }

    @Test
    void everyIdIsChecked() throws Exception {
        String vm = mine.create("app", 1);
        String card = server.get(precious).at("/VIFs/0").asString();
        String drive = server.get(precious).at("/$VBDs/0").asString();
        String template = mine.id("VM-template", XoNames.TEMPLATE);
        String image =
                RpcJson.text(server.get(server.get(template).at("/$VBDs/0").asString()), "VDI");
        String library = server.id("SR", "ISO Library");
        JsonNode before = simulator.call("xo.getAllObjects", RpcJson.object());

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
        assertRefused(1, "no such network", () -> mine.on("network.delete", mine.id("network", XoNames.NETWORK)));
        assertRefused(
                1,
                "no such VM-template",
                () -> proxy.call("vm.create", mine.creation("copy", 1).put("template", precious)));
        assertRefused(
                1,
                "no such SR",
                () -> proxy.call(
                        "vm.create",
                        mine.creation("x", 1).set("VDIs", RpcJson.tree(List.of(Map.of("$SR", library, "size", 1))))));
        assertRefused(
                1,
                "no such VM",
                () -> proxy.call(
                        "disk.create",
                        RpcJson.object("vm", precious)
                                .and("sr", mine.id("SR", XoNames.STORAGE))
                                .and("name", "x")
                                .and("size", 1)));
        assertRefused(10, "invalid parameters", () -> mine.on("vm.set", vm, "memory", 99 * GIB));
        assertRefused(5, "reserved", () -> mine.on("tag.remove", vm, "tag", mark.tag()));
        assertRefused(
                5,
                "network.create",
                () -> proxy.call(
                        "network.create",
                        RpcJson.object("pool", mine.id("pool", XoNames.POOL)).and("name", "x")));
        assertRefused(-32601, "vm.insertCd", () -> mine.on("vm.insertCd", vm, "cd_id", image));
        assertThat(simulator.call("xo.getAllObjects", RpcJson.object())).isEqualTo(before);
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
        List<String> running = proxy.objects("VM").stream()
                .filter(RpcJson::isResident)
                .map(RpcJson::id)
                .toList();
        String eager = proxy.call("vm.create", mine.creation("eager", 2).put("bootAfterCreate", true))
                .asString();

        assertThat(running).hasSize(3);
        assertThat(RpcJson.isResident(mine.get(eager))).isFalse();
        assertRefused(7, "no hosts available", () -> mine.on("vm.set", running.getFirst(), "memoryMax", 3 * GIB));
        assertRefused(
                -32000,
                "insufficient space",
                () -> proxy.call(
                        "disk.create",
                        RpcJson.object("vm", eager)
                                .and("sr", mine.id("SR", XoNames.STORAGE))
                                .and("name", "x")
                                .and("size", 101 * GIB)));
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
                        TrialFault.class,
                        fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
        assertRefused(
                7,
                "no hosts available",
                () -> mine.on(
                        "vm.start",
                        proxy.call("vm.create", mine.creation("wide", 1).put("CPUs", 64))
                                .asString()));
    }

    @Test
    void anOutageOrAWeakAccountIsNotTheModelsFault() throws Exception {
        for (RpcError error : List.of(
                new RpcError(RpcError.NO_PERMISSION, "not enough permissions", null),
                RpcError.unmapped("HOST_OFFLINE(OpaqueRef:1)"),
                RpcError.unmapped("connect ECONNREFUSED"))) {
            XoProxy refused = failingToCreate(error);

            assertThatThrownBy(() -> new XoCalls(refused).create("app", 1))
                    .isInstanceOfSatisfying(
                            TrialFault.class,
                            fault -> assertThat(fault.failure().blame()).isEqualTo(Blame.ENVIRONMENT));
            assertThat(refused.hasUnansweredCreations()).isFalse();
        }
        XoCalls quoting = new XoCalls(failingToCreate(RpcError.unmapped("MAC_INVALID(HOST_OFFLINE)")));
        assertRefused(-32000, "MAC_INVALID", () -> quoting.create("app", 1));
    }

    @Test
    void autoPowerOnIsShownToTheTrialAndNeverReachesThePool() throws Exception {
        String pool = server.id("pool", XoNames.POOL);
        String made = proxy.call("vm.create", mine.creation("made", 1).put("auto_poweron", true))
                .asString();
        String set = mine.create("set", 1);
        mine.on("vm.set", set, "auto_poweron", true);
        mine.on("vm.set", set, "name_description", "another change");

        assertThat(proxy.objects("VM")).hasSize(2).allMatch(vm -> RpcJson.flag(vm, "auto_poweron"));
        assertThat(RpcJson.flag(server.get(pool), "auto_poweron")).isFalse();
        mine.on("vm.set", made, "auto_poweron", false);
        assertThat(RpcJson.flag(mine.get(made), "auto_poweron")).isFalse();

        server.on("vm.set", precious, "auto_poweron", true);
        assertThat(RpcJson.flag(server.get(pool), "auto_poweron"))
                .as("without the XO proxy")
                .isTrue();
    }

    @Test
    void aCreationWithoutAReplyIsRemembered() throws Exception {
        XoProxy cut = failingToCreate(new TrialFault(FailureCause.ENVIRONMENT_LOST, "the connection was closed"));

        assertThatThrownBy(() -> new XoCalls(cut).create("app", 1)).isInstanceOf(TrialFault.class);
        assertThat(cut.hasUnansweredCreations()).isTrue();
    }

    @Test
    void aCdIsTheModelsMistakeAndNoGap() throws Exception {
        XoCallObserver observer = new XoCallObserver(proxy, Set.of("vm"));
        String vm = mine.create("app", 1);

        assertRefused(-32601, "vm.insertCd", () -> new XoCalls(observer).on("vm.insertCd", vm, "cd_id", "any"));
        assertThatCode(observer::throwIfFailed).doesNotThrowAnyException();
    }

    private XoProxy failingToCreate(RuntimeException failure) throws InterruptedException {
        XoRpcApi failing = (method, params) -> {
            if (method.equals("vm.create")) {
                throw failure;
            }
            return simulator.call(method, params);
        };
        return new XoProxy(failing, BaseResources.find(simulator, WANTED), mark, new XoTrialLimits(GIB, GIB, false));
    }

    @Test
    void cleanupRemovesHaltedAndProtectedVmsOfThatTrialAlone() throws Exception {
        mine.create("orphan", 30);
        mine.on("vm.set", mine.boot("protected", 1), "blockedOperations", Map.of("destroy", "true"));
        theirs.boot("neighbour", 1);

        proxy.end();
        XoCleanup.run(
                new PoolObjects(simulator, RpcJson.id(simulator.objects("pool").getFirst())), mark);

        assertThat(server.names()).containsExactly("neighbour", "precious");
        assertRefused(5, "the trial is over", () -> mine.create("late", 1));
    }
}
