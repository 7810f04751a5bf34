package dev.shakedown.plugin;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What plug-ins are built from.
 *
 * @param vertx starts it on the first call, so ask only when there is I/O to do
 * @param configuration all of {@code shakedown.yaml}; a problem that a constructor adds to it stops the command
 * @param flags the names of those that were given
 * @param simulated whether trials must make nothing that would outlive a crash, whatever the configuration says
 */
public record PluginContext(
        HostMachine host,
        Secrets secrets,
        Supplier<Vertx> vertx,
        Sandbox sandbox,
        InputNode configuration,
        Set<String> flags,
        boolean simulated) {
    /** For plug-ins that are only asked what they offer, before the command line is parsed. */
    public static PluginContext blank() {
        HostMachine host = new HostMachine(Map.of(), Path.of(""));
        return new PluginContext(
                host,
                new Secrets(),
                () -> {
                    throw new IllegalStateException("a plug-in must not start Vert.x while it is built");
                },
                new Sandbox(host, false),
                InputNode.of("", null, new InputProblems()),
                Set.of(),
                false);
    }

    public boolean has(TrialFlag flag) {
        return flags.contains(flag.name());
    }
}
