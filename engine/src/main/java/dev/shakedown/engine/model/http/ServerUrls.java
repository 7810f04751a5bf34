package dev.shakedown.engine.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the addresses of servers and proxies. */
public final class ServerUrls {
    /** {@link URI#getHost} refuses a name with an underscore, which container names often have. */
    private static final Pattern AUTHORITY = Pattern.compile("(?:(.*)@)?(\\[[^\\]]+]|[\\w.-]+)(?::(\\d{1,5}))?");

    private ServerUrls() {}

    /** @return empty unless the text has one of the schemes, a host and a possible port */
    public static Optional<URI> parse(String text, String... schemes) {
        try {
            URI url = new URI(text.strip());
            boolean usable = url.getScheme() != null
                    && List.of(schemes).contains(url.getScheme())
                    && url.getRawAuthority() != null
                    && AUTHORITY.matcher(url.getRawAuthority()).matches()
                    && port(url) > 0
                    && port(url) <= 65_535;
            return usable ? Optional.of(url) : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** In lower case, and without the brackets of an IPv6 address. */
    public static String host(URI url) {
        return authority(url).group(2).replaceAll("[\\[\\]]", "").toLowerCase(Locale.ROOT);
    }

    public static int port(URI url) {
        String port = authority(url).group(3);
        if (port != null) {
            return Integer.parseInt(port);
        }
        return switch (url.getScheme()) {
            case "https" -> 443;
            case "http" -> 80;
            default -> 1080;
        };
    }

    /** The scheme, host and port as they were written, without credentials. */
    public static String origin(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "");
    }

    public static Optional<Login> login(URI url) {
        return Optional.ofNullable(authority(url).group(1)).map(text -> {
            String[] halves = text.split(":", 2);
            return new Login(decode(halves[0]), halves.length > 1 ? decode(halves[1]) : "");
        });
    }

    /** Undoes percent escapes. */
    public static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static Matcher authority(URI url) {
        Matcher parts = AUTHORITY.matcher(url.getRawAuthority());
        if (!parts.matches()) {
            throw new IllegalArgumentException("the URL did not come from parse");
        }
        return parts;
    }

    public record Login(String user, String password) {}
}
