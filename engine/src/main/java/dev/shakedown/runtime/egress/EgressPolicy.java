package dev.shakedown.runtime.egress;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a sandbox may reach through the egress proxy.
 *
 * @param sites host names in lower case, each with the server that stands in for it on every port
 */
public record EgressPolicy(Reach reach, Map<String, InetSocketAddress> sites, List<AllowedAddress> allowed) {
    /** Which public addresses are open, besides those that the two lists give. */
    public enum Reach {
        NONE,
        /** Those of the hosts that a task names, of their redirects and of the package indexes. */
        NAMED,
        ALL
    }

    @FunctionalInterface
    interface Resolver {
        InetAddress[] resolve(String name) throws UnknownHostException;
    }

    public EgressPolicy {
        sites = Map.copyOf(sites);
        allowed = List.copyOf(allowed);
    }

    /** Nothing but these stand-ins. */
    public static EgressPolicy only(Map<String, InetSocketAddress> sites) {
        return new EgressPolicy(Reach.NONE, sites, List.of());
    }

    /**
     * The address to connect to, or empty if the host is refused. A name is looked up once and the connection goes to the
     * very address that was checked, so a name cannot change its meaning in between.
     */
    Optional<InetSocketAddress> route(String host, int port, TaskHosts task, Resolver resolver)
            throws UnknownHostException {
        String name = TaskHosts.normal(host);
        boolean internet = reach == Reach.ALL || (reach == Reach.NAMED && task.admits(name));
        if (sites.containsKey(name)) {
            return Optional.of(sites.get(name));
        }
        if (!internet && !isKnown(name)) {
            return Optional.empty();
        }
        return Stream.of(resolver.resolve(name))
                .map(address -> new InetSocketAddress(address, port))
                .filter(target -> (internet && AddressRange.isPublic(target.getAddress()))
                        || allowed.stream().anyMatch(entry -> entry.covers(name, target)))
                .findFirst();
    }

    /** Whether 127.0.0.1 in a sandbox means the host's loopback, and not the sandbox's own. */
    public boolean reachesLoopback() {
        return allowed.stream().anyMatch(AllowedAddress::coversLoopback);
    }

    /** No other name is looked up, since a look-up alone can carry data out. */
    private boolean isKnown(String name) {
        return name.equals("localhost")
                || AddressRange.parse(name).isPresent()
                || allowed.stream().anyMatch(entry -> entry.host().equals(name));
    }
}
