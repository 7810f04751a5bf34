package dev.shakedown.benchmarks.xo;

import static dev.shakedown.benchmarks.xo.rpc.RpcJson.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.xo.proxy.BaseResources;
import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.proxy.XoProxy;
import dev.shakedown.benchmarks.xo.proxy.XoTrialLimits;
import dev.shakedown.benchmarks.xo.rpc.RpcError;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.rpc.XoRpcApi;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@QuickTier
class SimulatorTest {
    private final XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
    private final XoCalls calls = new XoCalls(simulator);

    static void assertRefused(int code, String message, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        RpcError.class, error -> assertThat(error.code()).isEqualTo(code))
                .hasMessageContaining(message);
    }

    @Test
    void idsFollowTheSeedAndNotTheOrderOfCalls() throws Exception {
        XoCalls twin = new XoCalls(new XoSimulator(SimulatedHardware.DEFAULT, 1));
        String second = twin.create("b", 1);

        assertThat(List.of(calls.create("a", 1), calls.create("b", 1))).containsExactly(twin.create("a", 1), second);
        assertThat(calls.create("b", 1)).isNotEqualTo(second);
        assertThat(new XoCalls(new XoSimulator(SimulatedHardware.DEFAULT, 2)).create("b", 1))
                .isNotEqualTo(second);
    }

    @Test
    void onlyAStartChecksCapacity() throws Exception {
        for (int i = 0; i < 6; i++) {
            calls.boot("fits-" + i, 3);
        }
        String large = calls.create("large", 3);
        String wide = simulator
                .call("vm.create", calls.creation("wide", 1).put("CPUs", 33))
                .asString();

        assertRefused(7, "no hosts available", () -> calls.on("vm.start", large));
        assertRefused(7, "no hosts available", () -> calls.on("vm.start", wide));
        assertThat(RpcJson.text(calls.get(large), "power_state")).isEqualTo("Halted");
        calls.on("vm.stop", calls.id("VM", "fits-0"));
        calls.on("vm.start", large);
    }

    @Test
    void aLowDynamicMinimumLetsVmsBeSqueezed() throws Exception {
        XoCalls ballooned = new XoCalls(new XoSimulator(new SimulatedHardware(20 * GIB, 32, 900 * GIB, GIB), 1));
        for (int i = 0; i < 10; i++) {
            ballooned.boot("vm-" + i, 3);
        }

        assertThat(ballooned.api().objects("VM"))
                .extracting(vm -> RpcJson.number(vm, "/memory/size"))
                .containsOnly(2 * GIB);
    }

    @Test
    void aSmallVmKeepsTheStaticMaximumOfItsTemplate() throws Exception {
        JsonNode vm = calls.get(calls.create("small", 2));

        assertThat(RpcJson.number(vm, "/memory/dynamic/1")).isEqualTo(2 * GIB);
        assertThat(RpcJson.number(vm, "/memory/static/1")).isEqualTo(4 * GIB);
    }

    @Test
    void refusesWithTheCodesOfXenOrchestraAndChangesNothing() throws Exception {
        String vm = calls.boot("app", 2);
        calls.on("vm.set", vm, "blockedOperations", Map.of("destroy", "true"));
        String storage = calls.id("SR", XoNames.STORAGE);
        JsonNode before = simulator.call("xo.getAllObjects", RpcJson.object());

        assertRefused(1, "no such VM nope", () -> calls.on("vm.start", "nope"));
        assertRefused(
                1,
                "no such object nope",
                () -> simulator.call(
                        "vm.create",
                        calls.creation("x", 1).set("VIFs", RpcJson.tree(List.of(Map.of("network", "nope"))))));
        assertRefused(10, "invalid parameters", () -> calls.create("", 1));
        assertRefused(10, "invalid parameters", () -> calls.on("vm.set", vm, "CPUs", "two"));
        assertRefused(13, "VM state is running but should be halted", () -> calls.on("vm.start", vm));
        assertRefused(5, "destroy is blocked", () -> calls.on("vm.delete", vm));
        assertRefused(
                -32000,
                "Cannot change memory on running VM",
                () -> calls.on("vm.set", vm, "name_label", "other", "memoryMax", 8 * GIB));
        assertRefused(-32000, "MEMORY_CONSTRAINT_VIOLATION_ORDER", () -> calls.on("vm.set", vm, "memoryMin", 3 * GIB));
        assertRefused(
                -32000,
                "SR_BACKEND_FAILURE_44",
                () -> simulator.call(
                        "disk.create",
                        RpcJson.object("vm", vm)
                                .and("sr", storage)
                                .and("name", "big")
                                .and("size", 901 * GIB)));
        assertRefused(-32601, "vm.migrate", () -> calls.on("vm.migrate", vm));
        assertThat(simulator.call("xo.getAllObjects", RpcJson.object())).isEqualTo(before);
    }

    @Test
    void deletingAVmRemovesItsDisksAndKeepsTheImage() throws Exception {
        JsonNode before = simulator.call("xo.getAllObjects", RpcJson.object());
        String image = calls.id("VDI", "ubuntu-22.04.5-live-server-amd64.iso");
        String vm = simulator
                .call(
                        "vm.create",
                        RpcJson.object("template", calls.id("VM-template", "Other install media"))
                                .and("name_label", "fresh")
                                .and("installation", Map.of("method", "cdrom", "repository", image))
                                .and(
                                        "VDIs",
                                        List.of(Map.of(
                                                "SR",
                                                calls.id("SR", XoNames.STORAGE),
                                                "size",
                                                GIB,
                                                "name_label",
                                                "root"))))
                .asString();

        assertThat(calls.get(vm).path("$VBDs")).hasSize(2);
        calls.on("vm.delete", vm);
        assertThat(simulator.call("xo.getAllObjects", RpcJson.object())).isEqualTo(before);
    }

    /** That version cannot be run here, so its calls are written from its source. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesTheCallsOfProvider040(boolean throughProxy) throws Exception {
        XoRpcApi api = throughProxy
                ? new XoProxy(
                        simulator,
                        BaseResources.find(simulator, XoProxyTest.WANTED),
                        OwnershipMark.random(),
                        new XoTrialLimits(8 * GIB, 100 * GIB, false))
                : simulator;
        XoCalls provider = new XoCalls(api);
        String template = provider.id("VM-template", XoNames.TEMPLATE);
        String storage = provider.id("SR", XoNames.STORAGE);
        assertThat(provider.get(provider.get(template).at("/$VBDs/0").asString())
                        .path("position")
                        .asString())
                .isEqualTo("0");
        assertThat(api.objects("bond")).isEmpty();

        ObjectNode creation = provider.creation("app", 2)
                .setAll(RpcJson.object("memoryStaticMax", 2 * GIB)
                        .and("CPUs", 4)
                        .and("coresPerSocket", 2)
                        .and("clone", true)
                        .and("secureBoot", false)
                        .and("cpuCap", null)
                        .and("cpuWeight", null)
                        .and(
                                "VDIs",
                                List.of(RpcJson.object("SR", storage)
                                        .and("$SR", storage)
                                        .and("name_label", "root")
                                        .and("name_description", "")
                                        .and("size", 20 * GIB)
                                        .and("type", "user")
                                        .and("userdevice", "0"))));
        String vm = api.call("vm.create", creation).asString();
        provider.on("vm.set", vm, "xenStoreData", null, "memoryMin", GIB);
        provider.on("vm.start", vm);
        provider.on("vm.stop", vm);
        provider.on("vdi.set", provider.id("VDI", "root"), "size", 30 * GIB);
        provider.on(
                "vm.set",
                vm,
                "memoryMin",
                GIB,
                "memoryMax",
                3 * GIB,
                "memoryStaticMax",
                3 * GIB,
                "secureBoot",
                true,
                "xenStoreData",
                Map.of("key", "value"));

        JsonNode seen = provider.get(vm);
        assertThat(seen.path("$VBDs")).hasSize(1);
        assertThat(seen.toString())
                .contains(
                        "\"dynamic\":[1073741824,3221225472]",
                        "\"coresPerSocket\":2",
                        "\"secureBoot\":true",
                        "\"vm-data/key\":\"value\"");
        assertThat(seen.at("/creation/template").asString()).isEqualTo(template);
        assertThat(RpcJson.number(provider.get(provider.id("VDI", "root")), "/size"))
                .isEqualTo(30 * GIB);
    }
}
