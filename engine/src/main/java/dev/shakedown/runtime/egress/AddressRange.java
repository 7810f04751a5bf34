package dev.shakedown.runtime.egress;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The IP addresses whose first {@code bits} are those of {@code first}. */
record AddressRange(InetAddress first, int bits) {
    /** Ranges that do not lead to the internet, from IANA's registries of special addresses. */
    private static final List<AddressRange> SPECIAL =
            all("0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24"
                    + " 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3"
                    + " 2001::/23 2001:db8::/32 2002::/16 3fff::/20"
                    // Azure's agent for virtual machines looks public, and is not.
                    + " 168.63.129.16/32");

    /** Every IPv6 range that wraps an IPv4 address lies outside this, or among the special ones. */
    private static final List<AddressRange> GLOBAL = all("0.0.0.0/0 2000::/3");

    /** Reads one address, or a range such as {@code 10.0.0.0/8}. It looks no name up. */
    static Optional<AddressRange> parse(String text) {
        String[] parts = text.split("/", 2);
        InetAddress first = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (first == null || (parts.length == 2 && !parts[1].matches("\\d{1,3}"))) {
            return Optional.empty();
        }
        int length = Byte.SIZE * first.getAddress().length;
        int bits = parts.length == 2 ? Integer.parseInt(parts[1]) : length;
        return bits <= length ? Optional.of(new AddressRange(first, bits)) : Optional.empty();
    }

    static boolean isPublic(InetAddress address) {
        return GLOBAL.stream().anyMatch(range -> range.contains(address))
                && SPECIAL.stream().noneMatch(range -> range.contains(address));
    }

    boolean contains(InetAddress address) {
        byte[] ours = first.getAddress();
        byte[] theirs = address.getAddress();
        int rest = Byte.SIZE * ours.length - bits;
        return ours.length == theirs.length
                && new BigInteger(1, ours).shiftRight(rest).equals(new BigInteger(1, theirs).shiftRight(rest));
    }

    private static List<AddressRange> all(String ranges) {
        return Stream.of(ranges.split(" ", -1))
                .map(range -> parse(range).orElseThrow())
                .toList();
    }
}
