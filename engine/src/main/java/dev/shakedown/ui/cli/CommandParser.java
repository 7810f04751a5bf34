package dev.shakedown.ui.cli;

import dev.shakedown.util.JarResources;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** Builds the parser. Reading a command's options takes time, so only the commands that may be run are read. */
final class CommandParser {
    private CommandParser() {}

    /** A command that no argument names is known by its name and description alone, which is all that help shows. */
    static CommandLine parser(ShakedownCli root, String... arguments) {
        return parser(root, Set.copyOf(List.of(arguments))::contains);
    }

    static CommandLine wholeParser() {
        return parser(new ShakedownCli(), name -> true);
    }

    static List<String> examples(String command) {
        return JarResources.text(CommandParser.class, "examples.txt")
                .lines()
                .filter(line -> (line + " ").startsWith("shakedown " + command + " "))
                .toList();
    }

    private static CommandLine parser(ShakedownCli root, Predicate<String> wanted) {
        CommandLine parser = new CommandLine(root);
        for (Class<? extends CommandAction> type : ShakedownCli.COMMANDS) {
            Command about = type.getAnnotation(Command.class);
            parser.addSubcommand(about.name(), wanted.test(about.name()) ? whole(type) : outline(about));
        }
        return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static CommandLine whole(Class<? extends CommandAction> type) {
        CommandLine command = new CommandLine(type);
        CommandSpec spec = command.getCommandSpec();
        spec.usageMessage()
                .footer(Stream.concat(
                                Stream.of("%nExamples:"),
                                examples(spec.name()).stream().map(example -> "  " + example))
                        .toArray(String[]::new));
        return command;
    }

    private static CommandLine outline(Command about) {
        CommandSpec spec = CommandSpec.create().name(about.name());
        spec.usageMessage().description(about.description());
        return new CommandLine(spec);
    }
}
