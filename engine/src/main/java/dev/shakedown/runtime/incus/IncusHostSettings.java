package dev.shakedown.runtime.incus;

import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One host of the configuration.
 *
 * @param capacity the most trials at once
 * @param pool the storage pool, if the user chose one
 */
public record IncusHostSettings(
        String name,
        IncusEndpoint endpoint,
        int capacity,
        @Nullable String pool) {
    private static final int DEFAULT_CAPACITY = 4;
    private static final int DEFAULT_PORT = 8443;
    private static final List<String> TLS_KEYS = List.of("certificate", "key", "server_certificate");

    public static IncusHostSettings local(Path socket) {
        return new IncusHostSettings("local", new IncusEndpoint.UnixSocket(socket), DEFAULT_CAPACITY, null);
    }

    /** @param localSocket for a host that names neither a socket nor a URL */
    static IncusHostSettings read(String name, InputNode node, HostMachine host, Supplier<Path> localSocket) {
        node.allow("socket", "url", "certificate", "key", "server_certificate", "capacity", "pool");
        IncusEndpoint endpoint;
        if (node.get("url").isPresent()) {
            endpoint = https(node, host);
        } else {
            TLS_KEYS.stream()
                    .filter(key -> node.get(key).isPresent())
                    .forEach(key -> node.get(key).problem("'" + key + "' goes only with 'url'"));
            endpoint =
                    new IncusEndpoint.UnixSocket(path(node.get("socket"), host).orElseGet(localSocket));
        }
        return new IncusHostSettings(
                name,
                endpoint,
                node.get("capacity").integer(1, 10_000).orElse(DEFAULT_CAPACITY),
                node.get("pool").text().orElse(null));
    }

    private static IncusEndpoint https(InputNode node, HostMachine host) {
        if (node.get("socket").isPresent()) {
            node.get("socket").problem("a host has a 'socket' or a 'url', not both");
        }
        Optional<URI> url = node.get("url").text().flatMap(IncusHostSettings::parse);
        if (url.isEmpty()) {
            node.get("url").problem("'url' must be an address such as https://lab-1:8443");
        }
        return new IncusEndpoint.Https(
                url.map(URI::getHost).orElse(""),
                url.map(URI::getPort).filter(port -> port > 0).orElse(DEFAULT_PORT),
                path(node.get("certificate").required(), host).orElse(host.workingFolder()),
                path(node.get("key").required(), host).orElse(host.workingFolder()),
                path(node.get("server_certificate"), host).orElse(null));
    }

    private static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> "https".equals(url.getScheme()) && url.getHost() != null && url.getPort() <= 65_535)
                    .filter(url -> url.getUserInfo() == null && url.getPath().length() <= 1);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> path(InputNode node, HostMachine host) {
        return node.text()
                .map(text -> text.startsWith("~/")
                        ? host.userHome().resolve(text.substring(2))
                        : host.workingFolder().resolve(text))
                .map(Path::normalize);
    }
}
