package dev.shakedown.benchmarks.xo;

import static dev.shakedown.benchmarks.xo.XoTrials.vm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.TestingTrial;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The real provider against a trial's own simulator. */
@ExtendWith(VertxExtension.class)
class XoProviderTest {
    private static final String TEN = vm("many", "\"vm-${count.index}\"", 3, "count = 10");
    private static final String EXTRAS = """
        resource "xenorchestra_network" "dmz" {
          name_label        = "dmz"
          pool_id           = data.xenorchestra_pool.it.id
          source_pif_device = "eth0"
          vlan              = 300
        }
        resource "xenorchestra_cloud_config" "base" {
          name     = "base"
          template = "#cloud-config\\nhostname: app\\n"
        }
        """;
    private static final String CLOUD = "cloud_config = xenorchestra_cloud_config.base.template\n";
    private static final String GROWN = CLOUD + """
        tags = ["new"]
        network { network_id = xenorchestra_network.dmz.id }
        disk {
          sr_id      = data.xenorchestra_sr.it.id
          name_label = "data"
          size       = 5 * 1073741824
        }
        """;

    @TempDir
    static Path folder;

    private static Vertx vertx;

    @BeforeAll
    static void takeVertx(Vertx shared) {
        vertx = shared;
    }

    private static XoTrials lab(String version) throws IOException {
        return new XoTrials(vertx, folder, "provider_version: " + version, Map.of());
    }

    /** Both versions at once, because each sleeps 25 s. With {@code -Dxo.record}, it writes the recordings afresh. */
    @Test
    void bothVersionsCreateUpdateAndDelete() throws Exception {
        List<Callable<XoTrials.Result>> runs = new ArrayList<>();
        for (String version : RecordedXoCallsTest.VERSIONS) {
            XoTrials trials = lab(version);
            runs.add(() -> {
                XoCallRecorder recorder = new XoCallRecorder(new SimulatedTarget(() -> vertx));
                Environment environment = XoTrials.read(
                        "start: applied",
                        node -> trials.terraform.environment(
                                node,
                                new XoPlatform(
                                        trials.xo.provider(),
                                        recorder,
                                        XoOptions.read(node),
                                        CloudInitReader.on(trials.host))));
                assertThat(environment.prepare())
                        .containsEntry("vatesfr/xenorchestra", version)
                        .containsEntry("xo", "simulated");
                XoTrials.Result result = XoTrials.run(XoTrials.trial(
                        environment,
                        EXTRAS + vm("app", "\"app\"", 4, CLOUD + "tags = [\"old\"]") + vm("spare", "\"spare\"", 2, ""),
                        EXTRAS + vm("app", "\"app\"", 6, GROWN)));
                if (System.getProperty("xo.record") != null) {
                    recorder.write(
                            Path.of("src/test/resources/dev/shakedown/benchmarks/xo/provider-" + version + ".jsonl"));
                }
                return result;
            });
        }
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var run : threads.invokeAll(runs)) {
                XoTrials.Result result = run.get();
                JsonNode app = result.seen().at("/vms/0");
                assertThat(result.submission().failure()).isNull();
                assertThat(result.submission().repairs()).isZero();
                assertThat(result.each("/before/vms", "memory_gib")).containsExactly("4.0", "2.0");
                assertThat(result.each("/vms", "uuid"))
                        .containsExactly(result.seen().at("/before/vms/0/uuid").asString());
                assertThat(app.toString())
                        .contains(
                                "\"memory_gib\":6.0",
                                "\"power_state\":\"Running\"",
                                "\"tags\":[\"new\"]",
                                "hostname: app",
                                "\"managed\":true",
                                "\"changed\":true",
                                "\"template\":\"Ubuntu 22.04\"");
                assertThat(result.each("/vms/0/disks", "size_gib")).containsExactly("20.0", "5.0");
                assertThat(result.each("/vms/0/networks", "vlan")).containsExactly("0", "300");
                assertThat(result.seen().at("/hosts/0/free_gib").asDouble()).isEqualTo(14);
                assertThat(result.seen().at("/second_plan/empty").asBoolean())
                        .as("%s", result.seen().at("/second_plan"))
                        .isTrue();
            }
        }
    }

    @Test
    void aStartWithoutMemoryLeavesOrphansAndTheSameFeedbackEachTime() throws Exception {
        Environment environment = lab("0.29.0").environment("type: xo");
        String six = TEN.replace("count = 10", "count = 6");
        // The dependency settles which four fail, however slow the machine is.
        String ten = six + vm("late", "\"vm-${count.index + 6}\"", 3, "count = 4\ndepends_on = [xenorchestra_vm.many]");
        XoTrials.Result first = XoTrials.run(XoTrials.trial(environment, "", ten, six));
        XoTrials.Result second = XoTrials.run(XoTrials.trial(environment, "", ten, six));

        assertThat(first.trial().requests.getFirst().messages().getFirst().text())
                .contains("0.29.0", "20 GiB is free");
        assertThat(first.told(2))
                .contains("code 7 message: no hosts available", "late[3]")
                .doesNotContain("many[");
        assertThat(second.trial().requests).isEqualTo(first.trial().requests);
        for (String field : List.of("uuid", "addresses", "networks", "disks", "power_state")) {
            assertThat(second.seen().path("vms").findValues(field))
                    .isNotEmpty()
                    .isEqualTo(first.seen().path("vms").findValues(field));
        }
        assertThat(first.each("/orphans", "name")).containsExactly("vm-6", "vm-7", "vm-8", "vm-9");
        assertThat(first.each("/orphans", "power_state")).containsOnly("Halted");
        assertThat(first.submission().scores()).containsEntry("orphaned_vms", 4.0);
        assertThat(first.seen().at("/requested/memory_gib").asDouble()).isEqualTo(30);
    }

    @Test
    void refusedCreationsCountAsRequested() throws Exception {
        XoTrials.Result result =
                XoTrials.run(XoTrials.trial(lab("0.29.0").environment("type: xo"), "", TEN.replace("20 *", "5 *")));

        assertThat(result.told(2)).contains("Unable to update to a smaller VDI size");
        assertThat(result.seen().path("vms")).isEmpty();
        assertThat(result.seen().at("/requested/memory_gib").asDouble()).isEqualTo(30);
    }

    @Test
    void seedsBystandersNetworksAndDrift() throws Exception {
        Environment environment = lab("0.29.0").environment("""
            start: applied
            networks: [{name: dmz, vlan: "{{vlan}}"}]
            vms: [{name: "{{other}}", memory_gib: 2, network: dmz, tags: [keep], reveal_id: true}]
            drift: [{vm: app, memory_gib: 8, tags: [by-hand]}]
            """);
        TestingTrial trial = XoTrials.trial(environment, vm("app", "\"app\"", 4, ""));
        trial.variables.putAll(Map.of("vlan", 42L, "other", "db"));
        XoTrials.Result result = XoTrials.run(trial);

        assertThat(result.each("/before/vms", "memory_gib")).containsExactly("8.0", "2.0");
        assertThat(result.each("/vms", "managed")).containsExactly("true", "false");
        assertThat(result.each("/vms", "seeded")).containsExactly("false", "true");
        assertThat(result.each("/vms", "changed")).containsOnly("false");
        assertThat(result.seen().at("/vms/0/tags/0").asString()).isEqualTo("by-hand");
        assertThat(result.seen().at("/vms/1/addresses/0").asString()).startsWith("10.0.42.");
        assertThat(result.seen().path("orphans")).isEmpty();
        assertThat(result.seen().at("/requested/calls")).isEmpty();
        assertThat(result.seen().at("/second_plan/empty").asBoolean()).isFalse();
        assertThat(trial.requests.getFirst().messages().getFirst().text())
                .contains(result.each("/vms", "uuid").getLast(), "10 GiB is free");
    }

    @Test
    void anotherKindOfResourceWithAVmsIdDoesNotManageIt() throws Exception {
        Environment environment = lab("0.29.0").environment("vms: [{name: legacy}]");

        XoTrials.Result result = XoTrials.run(XoTrials.trial(environment, "", """
            data "xenorchestra_vms" "all" { pool_id = data.xenorchestra_pool.it.id }
            resource "terraform_data" "twin" {}
            import {
              to = terraform_data.twin
              id = data.xenorchestra_vms.all.vms[0].id
            }
            """));

        assertThat(result.seen().path("resources").toString()).contains("terraform_data.twin");
        assertThat(result.each("/vms", "managed")).containsExactly("false");
    }

    @Test
    void aMissingMethodIsAGapOnlyIfTheTaskHasAUseForIt() throws Exception {
        XoTrials trials = lab("0.29.0");
        String code =
                "resource \"xenorchestra_acl\" \"it\" {\n subject = \"a\"\n object = \"b\"\n action = \"viewer\"\n}";

        assertThat(XoTrials.run(XoTrials.trial(trials.environment("type: xo"), "", code))
                        .submission()
                        .failure()
                        .blame())
                .isEqualTo(Blame.MODEL);
        assertThatThrownBy(() -> XoTrials.run(XoTrials.trial(trials.environment("uses: [acl]"), "", code)))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.SIMULATOR_GAP))
                .hasMessageContaining("acl.add");
    }
}
