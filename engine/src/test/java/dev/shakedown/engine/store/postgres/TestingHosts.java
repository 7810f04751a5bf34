package dev.shakedown.engine.store.postgres;

import dev.shakedown.util.HostMachine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Hosts for this package's tests. */
final class TestingHosts {
    private TestingHosts() {}

    /** This machine, without the developer's own database and with these names and values. */
    static HostMachine here(String... variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.remove(DatabaseUrl.VARIABLE);
        for (int i = 0; i < variables.length; i += 2) {
            environment.put(variables[i], variables[i + 1]);
        }
        return new HostMachine(environment, Path.of("").toAbsolutePath());
    }
}
