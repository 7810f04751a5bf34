package dev.shakedown.xo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.support.Json;
import dev.shakedown.support.Resources;
import dev.shakedown.xo.gateway.Allowance;
import dev.shakedown.xo.gateway.Cleanup;
import dev.shakedown.xo.gateway.Grounds;
import dev.shakedown.xo.gateway.Mark;
import dev.shakedown.xo.gateway.PoolObjects;
import dev.shakedown.xo.gateway.Tenant;
import dev.shakedown.xo.rpc.Wire;
import dev.shakedown.xo.simulator.Hardware;
import dev.shakedown.xo.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Plays back what the real provider sent, so that the simulator and the gateway are tested where it is missing. */
class RecordingTest {
    static final List<String> VERSIONS = List.of("0.29.0", "0.26.1");

    static List<String> versions() {
        return VERSIONS;
    }

    private static List<JsonNode> lines(String version) {
        return Resources.text(RecordingTest.class, "provider-" + version + ".jsonl")
                .lines()
                .map(Json.MAPPER::readTree)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theSimulatorGivesTheAnswersThatTheProviderAccepted(String version) {
        List<JsonNode> lines = lines(version);
        Simulator simulator = new Simulator(Hardware.DEFAULT, Wire.number(lines.getFirst(), "/seed"));

        assertThat(lines)
                .extracting(line -> Wire.text(line, "method"))
                .contains("vm.create", "vm.set", "vm.stop", "vm.delete", "disk.create", "network.create");
        for (JsonNode line : lines.subList(1, lines.size())) {
            JsonNode result = simulator.call(Wire.text(line, "method"), line.path("params"));
            assertThat(Json.MAPPER.readTree(result.toString()))
                    .as("%s %s", line.path("method"), line.path("params"))
                    .isEqualTo(line.path("result"));
        }
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theGatewayLetsTheProviderThrough(String version) throws Exception {
        List<JsonNode> lines = lines(version);
        Simulator simulator = new Simulator(Hardware.DEFAULT, Wire.number(lines.getFirst(), "/seed"));
        Mark mark = Mark.random();
        Tenant tenant = new Tenant(
                simulator,
                Grounds.find(simulator, GatewayTest.WANTED),
                mark,
                new Allowance(8 * Wire.GIB, 45 * Wire.GIB, true));

        for (JsonNode line : lines.subList(1, lines.size())) {
            assertThat(tenant.call(Wire.text(line, "method"), line.path("params"))
                            .toString())
                    .doesNotContain(mark.tag());
        }

        assertThat(tenant.objects("VM"))
                .singleElement()
                .satisfies(vm -> assertThat(Wire.number(vm, "/memory/size")).isEqualTo(6 * Wire.GIB));
        Cleanup.run(new PoolObjects(simulator, Wire.id(simulator.objects("pool").getFirst())), mark);
        assertThat(simulator.objects("VM")).isEmpty();
        assertThat(simulator.objects("network")).hasSize(1);
        assertThat(simulator.call("cloudConfig.getAll", Wire.object())).isEmpty();
    }
}
