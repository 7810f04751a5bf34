package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The packet filter of one service's network namespace. It is set from a helper container that holds the namespace,
 * before the service starts; the service has no right to change it.
 */
final class NetworkRules {
    /** Takes the rules, and lines for {@code /etc/hosts}, which the service shares with the helper. */
    static final String SCRIPT = JarResources.text(NetworkRules.class, "set-network.sh");

    /** Private networks, and where clouds serve a machine its credentials. */
    private static final List<String> PRIVATE = List.of(
            "10.0.0.0/8",
            "100.64.0.0/10",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.168.0.0/16",
            "224.0.0.0/3",
            "168.63.129.16/32");

    private NetworkRules() {}

    /**
     * @param peers the addresses of the services that share a network with it
     * @param allowed what it may reach besides public addresses, if it is open
     */
    static String of(Collection<String> peers, boolean open, List<String> allowed) {
        List<String> in = new ArrayList<>(List.of("iif lo accept", "ct state established,related accept"));
        List<String> out = new ArrayList<>(List.of("oif lo accept"));
        for (String peer : peers) {
            in.add("ip saddr " + peer + " accept");
            out.add("ip daddr " + peer + " accept");
        }
        if (open) {
            out.add("ip daddr @resolvers udp dport 53 accept");
            out.add("ip daddr @resolvers tcp dport 53 accept");
            allowed.forEach(range -> out.add("ip daddr " + range + " accept"));
            Stream.concat(PRIVATE.stream(), hostNetworks())
                    .forEach(range -> out.add("ip daddr " + range + " goto refuse"));
            out.add("meta nfproto ipv4 accept");
        }
        out.add("goto refuse");
        return """
                add table inet shakedown
                delete table inet shakedown
                table inet shakedown {
                set resolvers { type ipv4_addr; }
                chain refuse { meta l4proto 6 reject with tcp reset; reject; }
                chain input { type filter hook input priority 0; policy drop; %s; }
                chain output { type filter hook output priority 0; policy drop; %s; }
                }
                """.formatted(String.join("; ", in), String.join("; ", out));
    }

    /** This machine's own addresses may be public ones. */
    private static Stream<String> hostNetworks() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(device -> device.getInterfaceAddresses().stream())
                    .filter(address -> address.getAddress() instanceof Inet4Address)
                    .map(address -> address.getAddress().getHostAddress() + "/" + address.getNetworkPrefixLength());
        } catch (SocketException e) {
            throw new TrialFault(FailureCause.SETUP_FAILED, "this machine's addresses are unknown: " + e.getMessage());
        }
    }
}
