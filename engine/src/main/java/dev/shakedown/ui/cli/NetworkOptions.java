package dev.shakedown.ui.cli;

import dev.shakedown.runtime.egress.AllowedAddress;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What the agent's egress proxy may reach. Each list adds to that of a variable, which suits a container. */
final class NetworkOptions {
    private static final String ALL_PUBLIC = "*";
    private static final Pattern SITE = Pattern.compile("([\\w.-]+)=(.+)");

    @Option(
            names = "--allow",
            split = ",",
            paramLabel = "HOST[:PORT]",
            description =
                    "A name, address or range (10.0.0.0/8) that every task may reach, or * for all public addresses. Also SHAKEDOWN_AGENT_ALLOW.")
    private List<String> allowed = new ArrayList<>();

    @Option(
            names = "--site",
            split = ",",
            paramLabel = "NAME=IP:PORT",
            description = "A server that stands in for a host name. Also SHAKEDOWN_AGENT_SITES.")
    private List<String> sites = new ArrayList<>();

    @Option(names = "--offline", description = "Reach nothing but what --allow and --site name.")
    private boolean offline;

    EgressPolicy read(HostMachine host) {
        List<String> allowances = with(allowed, host, "SHAKEDOWN_AGENT_ALLOW").toList();
        EgressPolicy.Reach online = allowances.contains(ALL_PUBLIC) ? EgressPolicy.Reach.ALL : EgressPolicy.Reach.NAMED;
        return new EgressPolicy(
                offline ? EgressPolicy.Reach.NONE : online,
                with(sites, host, "SHAKEDOWN_AGENT_SITES")
                        .map(text -> site(text)
                                .orElseThrow(() -> new UserError(
                                        "'" + text + "' is not a site such as api.example.com=127.0.0.1:8080")))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, later) -> first)),
                allowances.stream()
                        .filter(text -> !text.equals(ALL_PUBLIC))
                        .map(text -> AllowedAddress.parse(text)
                                .orElseThrow(() -> new UserError("cannot allow '" + text
                                        + "'; write it like wiki.example.com, 127.0.0.1:8080 or 10.0.0.0/8")))
                        .toList());
    }

    private static Optional<Map.Entry<String, InetSocketAddress>> site(String text) {
        Matcher site = SITE.matcher(text.toLowerCase(Locale.ROOT));
        return site.matches()
                ? AllowedAddress.parse(site.group(2))
                        .filter(server -> server.port() > 0)
                        .flatMap(server -> Optional.ofNullable(
                                        NetUtil.createInetAddressFromIpAddressString(server.host()))
                                .map(address ->
                                        Map.entry(site.group(1), new InetSocketAddress(address, server.port()))))
                : Optional.empty();
    }

    private static Stream<String> with(List<String> given, HostMachine host, String variable) {
        return Stream.concat(
                        given.stream(),
                        host.variable(variable).stream().flatMap(list -> Stream.of(list.split(",", -1))))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }
}
