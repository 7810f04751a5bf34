package dev.shakedown.engine.store.postgres;

import dev.shakedown.util.HostMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The variables by which libpq's users say how connections are protected. */
final class LibpqVariables {
    private static final List<Map.Entry<String, String>> PARAMETERS = List.of(
            Map.entry("PGSSLMODE", "sslmode"),
            Map.entry("PGSSLROOTCERT", "sslrootcert"),
            Map.entry("PGCHANNELBINDING", "channel_binding"),
            Map.entry("PGCONNECT_TIMEOUT", "connect_timeout"));

    /** Each with a pattern of the values that demand a protection which our clients lack. */
    private static final List<Map.Entry<String, String>> UNSUPPORTED = List.of(
            Map.entry("PGSSLCRL", ".+"),
            Map.entry("PGSSLCRLDIR", ".+"),
            Map.entry("PGREQUIREAUTH", ".+"),
            Map.entry("PGGSSENCMODE", "require"),
            Map.entry("PGSSLCERTMODE", "require"),
            Map.entry("PGSSLMINPROTOCOLVERSION", "(?i)TLSv1\\.3"));

    private LibpqVariables() {}

    /**
     * Adds the parameters that a URL left out.
     *
     * @return the variables that it used
     * @throws IllegalArgumentException if a variable cannot be obeyed
     */
    static List<String> fillIn(Map<String, String> parameters, HostMachine host) {
        for (Map.Entry<String, String> demand : UNSUPPORTED) {
            if (host.variable(demand.getKey()).orElse("").matches(demand.getValue())) {
                throw new IllegalArgumentException(demand.getKey()
                        + " asks for a protection that Shakedown cannot give; unset it to connect without");
            }
        }
        List<String> used = new ArrayList<>();
        for (Map.Entry<String, String> variable : PARAMETERS) {
            String value = host.variable(variable.getKey()).orElse("").strip();
            // To libpq a timeout of 0 is the same as none given.
            boolean unset = value.isEmpty() || (variable.getValue().equals("connect_timeout") && value.equals("0"));
            if (!unset && parameters.putIfAbsent(variable.getValue(), value) == null) {
                used.add(variable.getKey());
            }
        }
        if (host.variable("PGREQUIRESSL").orElse("").startsWith("1")
                && parameters.putIfAbsent("sslmode", "require") == null) {
            used.add("PGREQUIRESSL");
        }
        return used;
    }
}
