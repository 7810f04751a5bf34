package dev.shakedown.ui.cli;

import dev.shakedown.app.Plugins;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

@Command(
        name = "completion",
        description = {
            "Print the script that completes commands and options in bash and zsh.",
            "To use it, add this to ~/.bashrc or ~/.zshrc: source <(shakedown completion)"
        })
final class CompletionCommand {
    int run(Terminal terminal, Plugins plugins) {
        CommandLine parser = CommandParser.wholeParser(plugins);
        parser.getSubcommands().values().forEach(command -> offerLabels(command.getCommandSpec()));
        terminal.out().print(AutoComplete.bash("shakedown", parser));
        return ExitCode.OK;
    }

    /** Picocli would offer an enum's constants, which are not spelt as the help spells them. */
    private static void offerLabels(CommandSpec command) {
        for (ArgSpec argument : List.copyOf(command.args())) {
            if (argument.type().isEnum() && argument.paramLabel().contains("|")) {
                List<String> values = List.of(argument.paramLabel().split("\\|", -1));
                command.remove(argument);
                command.add(
                        argument instanceof OptionSpec option
                                ? option.toBuilder()
                                        .completionCandidates(values)
                                        .build()
                                : ((PositionalParamSpec) argument)
                                        .toBuilder()
                                                .completionCandidates(values)
                                                .build());
            }
        }
    }
}
