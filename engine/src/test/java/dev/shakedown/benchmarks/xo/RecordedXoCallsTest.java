package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.xo.proxy.BaseResources;
import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.proxy.PoolObjects;
import dev.shakedown.benchmarks.xo.proxy.XoCleanup;
import dev.shakedown.benchmarks.xo.proxy.XoProxy;
import dev.shakedown.benchmarks.xo.proxy.XoTrialLimits;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Plays back what the real provider sent, so that the simulator and the XO proxy are tested where it is missing. */
@QuickTier
class RecordedXoCallsTest {
    static final List<String> VERSIONS = List.of("0.29.0", "0.26.1");

    static List<String> versions() {
        return VERSIONS;
    }

    private static List<JsonNode> lines(String version) {
        return JarResources.text(RecordedXoCallsTest.class, "provider-" + version + ".jsonl")
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theSimulatorGivesTheAnswersThatTheProviderAccepted(String version) {
        List<JsonNode> lines = lines(version);
        XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, RpcJson.number(lines.getFirst(), "/seed"));

        assertThat(lines)
                .extracting(line -> RpcJson.text(line, "method"))
                .contains("vm.create", "vm.set", "vm.stop", "vm.delete", "disk.create", "network.create");
        for (JsonNode line : lines.subList(1, lines.size())) {
            JsonNode result = simulator.call(RpcJson.text(line, "method"), line.path("params"));
            assertThat(Json.MAPPER.readTree(result.toString()))
                    .as("%s %s", line.path("method"), line.path("params"))
                    .isEqualTo(line.path("result"));
        }
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theProxyLetsTheProviderThrough(String version) throws Exception {
        List<JsonNode> lines = lines(version);
        XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, RpcJson.number(lines.getFirst(), "/seed"));
        OwnershipMark mark = OwnershipMark.random();
        XoProxy proxy = new XoProxy(
                simulator,
                BaseResources.find(simulator, XoProxyTest.WANTED),
                mark,
                new XoTrialLimits(8 * RpcJson.GIB, 45 * RpcJson.GIB, true));

        for (JsonNode line : lines.subList(1, lines.size())) {
            assertThat(proxy.call(RpcJson.text(line, "method"), line.path("params"))
                            .toString())
                    .doesNotContain(mark.tag());
        }

        assertThat(proxy.objects("VM"))
                .singleElement()
                .satisfies(vm -> assertThat(RpcJson.number(vm, "/memory/size")).isEqualTo(6 * RpcJson.GIB));
        XoCleanup.run(
                new PoolObjects(simulator, RpcJson.id(simulator.objects("pool").getFirst())), mark);
        assertThat(simulator.objects("VM")).isEmpty();
        assertThat(simulator.objects("network")).hasSize(1);
        assertThat(simulator.call("cloudConfig.getAll", RpcJson.object())).isEmpty();
    }
}
