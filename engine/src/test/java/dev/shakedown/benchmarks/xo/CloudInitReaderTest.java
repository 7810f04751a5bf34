package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Environment;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the real cloud-init, on a VM with one card. */
class CloudInitReaderTest {
    private static final String STATIC =
            "[{\"addresses\":[\"10.1.0.10/24\"],\"gateways\":[\"10.1.0.1\"],\"dhcp\":false}]";

    @TempDir
    Path folder;

    @Test
    void readsVersion2ForTheCardThatItMatches() throws Exception {
        JsonNode read = read("#cloud-config\nhostname: a # not b\n", """
            network:
              version: 2
              ethernets:
                main:
                  match: {macaddress: "AA:00:00:00:00:01"}
                  addresses: [10.1.0.10/24]
                  routes: [{to: default, via: 10.1.0.1}, {to: 10.9.0.0/16, via: 10.1.0.9}]
                ens3: {dhcp4: true}
            """);

        assertThat(read.path("other_devices")).hasToString("[\"ens3\"]");
        assertThat(read.path("errors")).isEmpty();
        assertThat(read.path("user_data")).hasToString("{\"hostname\":\"a\"}");
        assertThat(read.path("cards")).hasToString(STATIC);
    }

    @Test
    void readsVersion1AndUserDataInParts() throws Exception {
        JsonNode read = read("""
            Content-Type: multipart/mixed; boundary="B"
            MIME-Version: 1.0

            --B
            Content-Type: text/cloud-config

            packages: [nginx]
            --B
            Content-Type: text/x-shellscript
            Content-Transfer-Encoding: base64

            IyEvYmluL3NoCg==
            --B--
            """, """
            version: 1
            config:
              - type: physical
                name: eth0
                mtu: 9000
                subnets: [{type: static, address: 10.1.0.10, netmask: 255.255.255.0, gateway: 10.1.0.1}]
            """);

        assertThat(read.path("errors")).isEmpty();
        assertThat(read.path("user_data")).hasToString("{\"packages\":[\"nginx\"]}");
        assertThat(read.path("other_parts")).hasToString("[\"text/x-shellscript\"]");
        assertThat(read.path("other_settings")).hasToString("[{\"key\":\"mtu\",\"value\":\"9000\"}]");
        assertThat(read.path("cards")).hasToString(STATIC);
    }

    @Test
    void saysWhatBreaksTheSchemaOrWouldBeIgnored() throws Exception {
        assertThat(read("#cloud-config\npackages: nginx\n", "address: 10.1.0.10/24")
                        .path("errors")
                        .toString())
                .contains("user data: packages: 'nginx' is not of type 'array'", "neither 1 nor 2");
        assertThat(read("hostname: a\n", "version: 2\nethernets: [")
                        .path("errors")
                        .toString())
                .contains("does not start with a line such as #cloud-config", "network configuration: ParserError");
    }

    @Test
    void seesWhatKeepsACardFromHavingItsAddressAlone() throws Exception {
        String card = "{version: 2, ethernets: {eth0: {addresses: [10.1.0.10/24], %s}}}";

        assertThat(read("", card.formatted("dhcp: false")).path("errors").toString())
                .contains("netplan does not know the key 'dhcp'");
        assertThat(read("", card.formatted("dhcp6: true, routes: [{to: default, via: 10.1.0.1, table: 7}]"))
                        .path("cards"))
                .hasToString("[{\"addresses\":[\"10.1.0.10/24\"],\"gateways\":[],\"dhcp\":true}]");
        assertThat(read("", card.formatted("activation-mode: manual")).at("/cards/0/addresses"))
                .hasToString("[]");
    }

    @Test
    void saysWhatNetplanWouldRefuse() throws Exception {
        String card = "{version: 2, ethernets: {eth0: {%s}}}";

        assertThat(read("", card.formatted("addresses: [10.1.0.10]"))
                        .path("errors")
                        .toString())
                .contains("needs a prefix length");
        assertThat(read("", card.formatted("routes: [{to: default, via: 10.1.0.1, onlink: true}]"))
                        .path("errors")
                        .toString())
                .contains("the key 'onlink' of a route");
    }

    @Test
    void listsOtherRoutesAndDevices() throws Exception {
        JsonNode read = read("", """
            version: 2
            ethernets:
              eth0:
                addresses: [10.1.0.10/24]
                routes: [{to: default, via: 10.1.0.1}, {to: 0.0.0.0/1, via: 10.1.0.9}, {to: 10.9.0.0/16, type: blackhole}]
            vlans:
              tagged: {id: 7, link: eth0}
            """);

        assertThat(read.path("errors")).isEmpty();
        assertThat(read.path("other_routes")).hasToString("[\"10.9.0.0/16\",\"0.0.0.0/1\"]");
        assertThat(read.path("other_devices")).hasToString("[\"tagged\"]");
    }

    private JsonNode read(String userData, String network) throws InterruptedException {
        HostMachine host = new HostMachine(System.getenv(), folder);
        CloudInitReader reader = CloudInitReader.on(host);
        assumeTrue(reader.skipReason().isEmpty(), () -> reader.skipReason().orElseThrow());
        try (ScratchFolder scratch = new Sandbox(host, false)
                .open(new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of())))) {
            return reader.read(
                    scratch,
                    RpcJson.object("cloud_config", userData)
                            .and("cloud_network_config", network)
                            .and("networks", List.of(Map.of("mac", "aa:00:00:00:00:01"))));
        }
    }
}
