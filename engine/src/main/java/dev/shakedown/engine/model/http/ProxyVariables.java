package dev.shakedown.engine.model.http;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows the proxy variables, in either case of letters. It looks no name up. */
final class ProxyVariables {
    private ProxyVariables() {}

    static Optional<ProxyOptions> choose(URI server, HostMachine host, Secrets secrets) {
        String name = server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        return variable(host, name)
                .filter(proxy -> !isDirect(server, host))
                .map(proxy -> ServerUrls.parse(
                                proxy.contains("://") ? proxy : "http://" + proxy, "http", "socks5", "socks5h")
                        .orElseThrow(() -> new UserError(
                                name + " must be a URL such as http://proxy:3128 or socks5://proxy:1080")))
                .map(url -> options(url, secrets));
    }

    private static ProxyOptions options(URI url, Secrets secrets) {
        ProxyOptions options = new ProxyOptions()
                .setType(url.getScheme().equals("http") ? ProxyType.HTTP : ProxyType.SOCKS5)
                .setHost(ServerUrls.host(url))
                .setPort(ServerUrls.port(url));
        ServerUrls.login(url).ifPresent(login -> {
            secrets.add(login.password());
            options.setUsername(login.user()).setPassword(login.password());
        });
        return options;
    }

    private static boolean isDirect(URI server, HostMachine host) {
        String name = ServerUrls.host(server);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(name);
        boolean loopback = name.equals("localhost") || (address != null && address.isLoopbackAddress());
        if (loopback && server.getScheme().equals("http")) {
            return true;
        }
        String entries = variable(host, "NO_PROXY").orElse("").toLowerCase(Locale.ROOT);
        return Arrays.stream(entries.split("[,\\s]+", -1))
                .anyMatch(entry -> entry.contains("/")
                        ? address != null && isInside(address, entry)
                        : covers(entry, name, ServerUrls.port(server)));
    }

    private static boolean covers(String entry, String name, int port) {
        String domain = entry.replaceFirst("^\\*?\\.", "").replaceAll("[\\[\\]]", "");
        return entry.equals("*")
                || Stream.of(name, name + ":" + port)
                        .anyMatch(target -> target.equals(domain) || target.endsWith("." + domain));
    }

    private static boolean isInside(InetAddress address, String range) {
        String[] halves = range.split("/", 2);
        InetAddress network = NetUtil.createInetAddressFromIpAddressString(halves[0]);
        try {
            return network != null
                    && network.getClass() == address.getClass()
                    && new IpSubnetFilterRule(network, Integer.parseInt(halves[1]), IpFilterRuleType.ACCEPT)
                            .matches(new InetSocketAddress(address, 0));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Optional<String> variable(HostMachine host, String name) {
        return host.variable(name.toLowerCase(Locale.ROOT)).or(() -> host.variable(name));
    }
}
