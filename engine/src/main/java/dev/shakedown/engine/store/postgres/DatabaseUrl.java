package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads libpq's connection URLs. No error quotes the URL, since a password could be anywhere in a broken one. */
final class DatabaseUrl {
    static final String VARIABLE = "SHAKEDOWN_DATABASE_URL";

    private static final Pattern SHAPE = Pattern.compile("""
            postgres(?:ql)?://
            (?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?
            (?:\\[(?<ip>[0-9a-fA-F:.]+)]|(?<host>[^:/?@\\[]*))
            (?::(?<port>\\d*))?
            (?:/(?<dbname>[^?@]*))?
            (?:\\?(?<query>.*))?
            """, Pattern.COMMENTS);
    private static final Set<String> PARAMETERS = Set.of(
            "host",
            "port",
            "dbname",
            "user",
            "password",
            "sslmode",
            "sslrootcert",
            "channel_binding",
            "connect_timeout",
            "application_name");

    private DatabaseUrl() {}

    static DatabaseAddress parse(String url, HostMachine host, Secrets secrets) {
        Map<String, String> parameters = new HashMap<>();
        List<String> sources = new ArrayList<>(List.of(VARIABLE));
        try {
            parameters.putAll(parameters(url.strip(), secrets));
            sources.addAll(LibpqVariables.fillIn(parameters, host));
            String user = parameters.getOrDefault("user", System.getProperty("user.name"));
            String password = parameters.getOrDefault(
                    "password", host.variable("PGPASSWORD").orElse(""));
            secrets.add(password);
            return new DatabaseAddress(
                    server(parameters),
                    number(parameters, "port", 5432),
                    parameters.getOrDefault("dbname", user),
                    user,
                    password,
                    DatabaseTls.of(parameters, host),
                    Duration.ofSeconds(
                            number(parameters, "connect_timeout", (int) DatabaseAddress.DEFAULT_TIMEOUT.toSeconds())));
        } catch (IllegalArgumentException e) {
            throw new UserError(String.join(" with ", sources) + ": " + e.getMessage());
        }
    }

    private static Map<String, String> parameters(String url, Secrets secrets) {
        Matcher parts = SHAPE.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with one host,"
                    + " and with characters such as / ? @ and % in a name or password percent-encoded");
        }
        Map<String, String> encoded = new HashMap<>();
        for (String part : List.of("user", "password", "host", "port", "dbname")) {
            encoded.put(part, requireNonNullElse(parts.group(part), ""));
        }
        Optional.ofNullable(parts.group("ip")).ifPresent(ip -> encoded.put("host", ip));
        for (String pair : requireNonNullElse(parts.group("query"), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2 && PARAMETERS.contains(sides[0])) {
                encoded.put(sides[0], sides[1]);
            } else if (!pair.isEmpty()) {
                throw new IllegalArgumentException(
                        "a parameter is unknown or has no value" + Texts.suggest(sides[0], PARAMETERS));
            }
        }
        secrets.add(encoded.getOrDefault("password", ""));
        encoded.values().removeIf(String::isEmpty);
        encoded.replaceAll(DatabaseUrl::decode);
        return encoded;
    }

    private static String decode(String name, String value) {
        if (value.contains("%00")) {
            throw new IllegalArgumentException("the " + name + " contains %00");
        }
        try {
            // A plus is a space only in HTML forms.
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the " + name + " has a broken percent-encoding; write % as %25");
        }
    }

    private static String server(Map<String, String> parameters) {
        String server = parameters.getOrDefault("host", "");
        if (server.isEmpty() || server.startsWith("/") || server.contains(",")) {
            throw new IllegalArgumentException(
                    "name one host, such as localhost; unix sockets and lists of hosts are not supported");
        }
        return server;
    }

    private static int number(Map<String, String> parameters, String name, int fallback) {
        String text = parameters.getOrDefault(name, Integer.toString(fallback));
        int value = text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0;
        if (value < 1 || value > 65_535) {
            throw new IllegalArgumentException("the " + name + " must be a number from 1 to 65535");
        }
        return value;
    }
}
