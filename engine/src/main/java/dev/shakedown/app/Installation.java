package dev.shakedown.app;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * This copy of Shakedown.
 *
 * @param folder the one that holds {@code config/}
 * @param plugins builds them
 */
public record Installation(Path folder, Function<PluginContext, List<Plugin>> plugins) {
    public Installation(Path folder) {
        this(folder, PluginList::all);
    }

    public static String version() {
        return requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "development");
    }

    /** Plug-ins that can say what they offer, and do nothing else. */
    public Plugins unconfiguredPlugins() {
        return new Plugins(plugins.apply(PluginContext.blank()));
    }

    /** The shipped configuration, suites and templates. */
    public Path shipped() {
        return folder.resolve("config");
    }
}
