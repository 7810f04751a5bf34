package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.distributed.HostedTemporal;
import dev.shakedown.engine.distributed.TestingTemporal;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class HostedTemporalTest {
    @Test
    void aSweepRunsOverTlsWithACertificateAndAKey(@TempDir Path folder) throws Exception {
        TestingTemporal temporal = TestingTemporal.get();
        try (HostedTemporal hosted = new HostedTemporal(temporal, folder);
                PaidModelCli paid = new PaidModelCli(folder);
                TestingWorkers workers = new TestingWorkers(temporal, paid)) {
            paid.questions(2);
            TestingCli worker = workers.machine("one");
            worker.environment.putAll(hosted.variables());
            worker.environment.put("TEMPORAL_ADDRESS", hosted.address());
            var unused = workers.inBackground(worker, "worker");
            paid.cli.environment.putAll(hosted.variables());
            paid.cli.run("run cases.jsonl --temporal " + hosted.address()).expect(0);
            assertThat(paid.cli.model("small").path("passed").asInt()).isEqualTo(2);
        }
    }

    @Test
    void eachWrongSettingIsRefusedWithItsCause(@TempDir Path folder) throws Exception {
        try (HostedTemporal hosted = new HostedTemporal(TestingTemporal.get(), folder)) {
            TestingCli cli = new TestingCli(folder);
            cli.write("cases.jsonl", "{\"prompt\": \"Say yes.\", \"expected\": \"yes\"}");
            String[][] faults = {
                {"TEMPORAL_API_KEY", "another-key-9876543210", "Check TEMPORAL_API_KEY"},
                {"TEMPORAL_API_KEY", "two words", "holds a space"},
                {"TEMPORAL_NAMESPACE", "absent", "Create the namespace"},
                {"TEMPORAL_TLS", "false", "TEMPORAL_TLS and its certificates"},
                {"TEMPORAL_TLS", "perhaps", "must be true or false"},
                {"TEMPORAL_TLS_SERVER_NAME", "other.test", "other.test"},
                {"TEMPORAL_TLS_SERVER_NAME", "no name", "TEMPORAL_TLS_SERVER_NAME must be"},
                {"TEMPORAL_TLS_SERVER_CA_CERT_PATH", "client.pem", "certification path"},
                {"TEMPORAL_TLS_SERVER_CA_CERT_PATH", "absent.pem", "not a file that can be read"},
                {"TEMPORAL_TLS_CLIENT_KEY_PATH", "cases.jsonl", "must be PEM"},
                {"TEMPORAL_TLS_CLIENT_KEY_PATH", "", "or neither"}
            };
            for (String[] fault : faults) {
                cli.environment.keySet().removeIf(name -> name.startsWith("TEMPORAL_"));
                cli.environment.putAll(hosted.variables());
                cli.environment.put(fault[0], fault[1]);
                assertThat(cli.run("run cases.jsonl --models oracle --temporal " + hosted.address())
                                .expect(2)
                                .err())
                        .as("%s=%s", fault[0], fault[1])
                        .contains(fault[2])
                        .doesNotContain(cli.environment.get("TEMPORAL_API_KEY"), "\tat ");
            }
            assertThat(cli.run("report latest").expect(2).err()).contains("no sweep");
        }
    }
}
