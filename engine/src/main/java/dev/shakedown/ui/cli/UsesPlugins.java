package dev.shakedown.ui.cli;

import dev.shakedown.app.Plugins;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** A command whose arguments depend on what the plug-ins offer. */
interface UsesPlugins {
    void addPluginOptions(CommandSpec command, Plugins plugins);

    /** Has an option take one of these values, in any case. */
    static void limitValues(CommandSpec command, String name, List<String> values) {
        OptionSpec option = command.findOption(name);
        command.remove(option);
        command.add(option.toBuilder()
                .paramLabel(String.join("|", values))
                .completionCandidates(values)
                .converters(text -> values.stream()
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new TypeConversionException(
                                "expected one of " + values + " (case-insensitive) but was '" + text + "'")))
                .build());
    }
}
