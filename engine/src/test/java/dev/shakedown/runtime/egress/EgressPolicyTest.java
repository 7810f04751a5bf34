package dev.shakedown.runtime.egress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The address rules as pure functions: nothing here opens a connection or looks a name up. */
@QuickTier
class EgressPolicyTest {
    private static final String PUBLIC = "93.184.215.14";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "127.0.0.1",
                "127.255.0.9",
                "10.1.2.3",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.0.1",
                "169.254.169.254",
                "100.64.0.1",
                "100.100.100.200",
                "168.63.129.16",
                "198.18.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "fd00:ec2::254",
                "ff02::1",
                "::ffff:127.0.0.1",
                "::10.0.0.1",
                "64:ff9b::a00:1",
                "2002:7f00:1::",
                "2001:0:1::1"
            })
    void specialAddressesAreRefusedWhateverNameLeadsToThem(String address) throws Exception {
        assertThat(route(open(), "innocent.example.com", 80, address)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                PUBLIC,
                "9.255.255.255",
                "172.15.255.255",
                "172.32.0.0",
                "100.128.0.0",
                "223.255.255.255",
                "2606:4700::1111"
            })
    void publicAddressesAreReached(String address) throws Exception {
        assertThat(route(open(), "example.com", 443, address)).contains(new InetSocketAddress(literal(address), 443));
    }

    @Test
    void ofMixedAnswersOnlyAPublicOneIsUsed() throws Exception {
        assertThat(route(open(), "example.com", 80, "127.0.0.1", PUBLIC))
                .contains(new InetSocketAddress(literal(PUBLIC), 80));
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/8, wiki, 80, 10.9.9.9, true",
        "10.0.0.0/8, wiki, 80, 192.168.0.1, false",
        "127.0.0.1:8080, localhost, 8080, 127.0.0.1, true",
        "127.0.0.1:8080, localhost, 8081, 127.0.0.1, false",
        "Wiki.corp, WIKI.corp., 80, 10.0.0.1, true",
        "wiki.corp, other.corp, 80, 10.0.0.1, false",
        "[::1]:80, [::1], 80, ::1, true",
        "fd00::/8, wiki, 80, fd00::5, true",
        "0.0.0.0/0, wiki, 80, ::1, false"
    })
    void anAllowanceOpensNoMoreThanItNames(String allowed, String host, int port, String address, boolean reached)
            throws Exception {
        EgressPolicy policy = new EgressPolicy(
                EgressPolicy.Reach.ALL,
                Map.of(),
                List.of(AllowedAddress.parse(allowed).orElseThrow()));
        assertThat(route(policy, host, port, address).isPresent()).isEqualTo(reached);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10.0.0.0/33", "10.0.0", "wiki:0", "wiki:70000", "http://wiki", "*", "10.0.0.0/"})
    void whatIsNoAllowanceIsNotTakenForOne(String text) {
        assertThat(AllowedAddress.parse(text)).isEmpty();
    }

    @Test
    void offlineNoNameIsEvenLookedUp() throws Exception {
        InetSocketAddress standIn = new InetSocketAddress(literal("127.0.0.1"), 4_000);
        EgressPolicy policy = EgressPolicy.only(Map.of("api.example.com", standIn));
        EgressPolicy.Resolver never = name -> {
            throw new AssertionError("looked up " + name);
        };
        assertThat(policy.route("API.example.com", 443, new TaskHosts("API.example.com"), never))
                .contains(standIn);
        assertThat(policy.route("secret.example.com", 80, new TaskHosts("secret.example.com"), never))
                .isEmpty();
        assertThat(route(policy, PUBLIC, 80, PUBLIC)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fetch https://API.example.com/v1?x=1. | api.example.com | true
            Fetch (http://me:pw@example.com:8080) | example.com | true
            Scrape example.co.uk, then stop | example.co.uk | true
            Clone example.com/team/repo.git. | example.com | true
            Count lines | pypi.org | true
            Count lines | example.com | false
            Fetch https://example.com | secret.example.com | false
            Fetch https://example.com | example.com.example.net | false
            Format notes.md and run.sh | notes.md | false
            Unpack data.zip | data.zip | false
            Read /data/example.com | example.com | false
            Pass ana.li@example.com to it | example.com | false
            Pass ana.li@example.com to it | ana.li | false
            """)
    void byDefaultOnlyWhatTheTaskNamesIsLookedUpAndReached(String task, String host, boolean reached) throws Exception {
        List<String> lookedUp = new ArrayList<>();
        Optional<InetSocketAddress> route = new EgressPolicy(EgressPolicy.Reach.NAMED, Map.of(), List.of())
                .route(host, 443, new TaskHosts(task), name -> {
                    lookedUp.add(name);
                    return new InetAddress[] {literal(PUBLIC)};
                });
        assertThat(route.isPresent()).isEqualTo(reached);
        assertThat(lookedUp).hasSize(reached ? 1 : 0);
    }

    @Test
    void namingAPrivateHostDoesNotOpenIt() throws Exception {
        assertThat(new EgressPolicy(EgressPolicy.Reach.NAMED, Map.of(), List.of())
                        .route("wiki.corp", 80, new TaskHosts("Read http://wiki.corp/"), name ->
                                new InetAddress[] {literal("10.0.0.1")}))
                .isEmpty();
    }

    @Test
    void onlyTheRedirectsOfNamedHostsAreAdmitted() {
        TaskHosts hosts =
                new TaskHosts("Get http://a.example.com, https://b.example.com/file. and https://unused.example.com/");
        hosts.noteRedirect("a.example.com", "//plain.example.net/");
        hosts.noteRedirect("pypi.org", "https://stranger.example.net/");
        hosts.noteReached("b.example.com");
        Map<String, String> locations = Map.of("/file", "/moved", "/moved", "https://cdn.example.net/last");
        List<String> asked = new ArrayList<>();
        for (int twice = 0; twice < 2; twice++) {
            hosts.learnRedirects(url -> {
                asked.add(url.getPath());
                return Optional.ofNullable(locations.get(url.getPath()));
            });
        }
        assertThat(asked).containsExactly("/file", "/moved", "/last");
        assertThat(Stream.of("plain", "cdn", "stranger").filter(name -> hosts.admits(name + ".example.net")))
                .containsExactly("plain", "cdn");
    }

    private static EgressPolicy open() {
        return new EgressPolicy(EgressPolicy.Reach.ALL, Map.of(), List.of());
    }

    private static Optional<InetSocketAddress> route(EgressPolicy policy, String host, int port, String... answers)
            throws UnknownHostException {
        return policy.route(
                host,
                port,
                new TaskHosts(""),
                name -> Stream.of(answers).map(EgressPolicyTest::literal).toArray(InetAddress[]::new));
    }

    private static InetAddress literal(String address) {
        return NetUtil.createInetAddressFromIpAddressString(address);
    }
}
