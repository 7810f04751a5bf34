package dev.shakedown.runtime.egress;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that every task may reach, public or not.
 *
 * @param host a name, an address or a range of addresses
 * @param port 0 for any
 */
public record AllowedAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]]+))(?::(\\d{1,5}))?");
    private static final Pattern NAME = Pattern.compile("([\\w-]+\\.)*[\\w-]*[a-z][\\w-]*");
    private static final int LAST_PORT = 65_535;

    /** Reads {@code HOST}, {@code HOST:PORT} or a range. With a port, an IPv6 address goes in brackets. */
    public static Optional<AllowedAddress> parse(String written) {
        String text = written.strip().toLowerCase(Locale.ROOT);
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return AddressRange.parse(text).map(range -> new AllowedAddress(text, 0));
        }
        String host = requireNonNullElse(form.group(1), form.group(2));
        int port = form.group(3) == null ? 0 : Integer.parseInt(form.group(3));
        boolean usable =
                (AddressRange.parse(host).isPresent() || NAME.matcher(host).matches())
                        && port <= LAST_PORT
                        && (port > 0 || form.group(3) == null);
        return usable ? Optional.of(new AllowedAddress(host, port)) : Optional.empty();
    }

    boolean covers(String name, InetSocketAddress target) {
        return (port == 0 || port == target.getPort()) && covers(name, target.getAddress());
    }

    boolean coversLoopback() {
        return covers("localhost", InetAddress.getLoopbackAddress())
                || AddressRange.parse(host)
                        .filter(range -> range.first().isLoopbackAddress())
                        .isPresent();
    }

    private boolean covers(String name, InetAddress address) {
        return AddressRange.parse(host).map(range -> range.contains(address)).orElse(host.equals(name));
    }
}
