package dev.shakedown.plugin;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import io.vertx.core.Vertx;
import java.util.Set;
import java.util.function.Supplier;

/** What a test builds a plug-in from. */
public final class TestingContexts {
    private TestingContexts() {}

    public static PluginContext of(HostMachine host, Supplier<Vertx> vertx, InputNode configuration) {
        return new PluginContext(host, new Secrets(), vertx, new Sandbox(host, false), configuration, Set.of(), false);
    }

    /** With no configuration and no Vert.x. */
    public static PluginContext of(HostMachine host) {
        return of(host, PluginContext.blank().vertx(), PluginContext.blank().configuration());
    }
}
