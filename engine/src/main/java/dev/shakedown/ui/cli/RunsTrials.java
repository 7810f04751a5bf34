package dev.shakedown.ui.cli;

import dev.shakedown.app.Plugins;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.TrialFlag;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command that runs trials or has workers run them. It takes the plug-ins' flags. */
interface RunsTrials extends UsesPlugins {
    /**
     * @param flags the plug-ins' that were given
     * @throws UserError if the arguments do not go together
     */
    TrialSettings settings(Set<String> flags);

    default boolean takes(TrialFlag flag) {
        return true;
    }

    @Override
    default void addPluginOptions(CommandSpec command, Plugins plugins) {
        plugins.all(Plugin::flags).stream()
                .filter(this::takes)
                .forEach(flag -> command.addOption(OptionSpec.builder(flag.name())
                        .type(boolean.class)
                        .initialValue(false)
                        .description(flag.description())
                        .build()));
    }
}
