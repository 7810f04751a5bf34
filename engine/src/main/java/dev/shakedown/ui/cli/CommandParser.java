package dev.shakedown.ui.cli;

import dev.shakedown.app.Plugins;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Builds the parser. Reading a command's options takes time, so only the commands that may be run are read. */
final class CommandParser {
    /** In the order of the help. {@link Commands} runs them. */
    private static final List<Class<?>> BEFORE_PLUGINS = List.of(
            RunCommand.class,
            ResumeCommand.class,
            ExtendCommand.class,
            WorkerCommand.class,
            RegradeCommand.class,
            ReviewCommand.class,
            NewCommand.class,
            ValidateCommand.class,
            TryCommand.class,
            ListCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            HistoryCommand.class,
            ShowCommand.class,
            AnalyzeCommand.class,
            RankCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            ServeCommand.class,
            DeleteCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            AgentCommand.class);

    private static final List<Class<?>> AFTER_PLUGINS =
            List.of(CleanCommand.class, CompletionCommand.class, DoctorCommand.class);

    private CommandParser() {}

    /** A command that no argument names is known by its name and description alone, which is all that help shows. */
    static CommandLine parser(ShakedownCli root, Plugins plugins, String... arguments) {
        return parser(root, plugins, Set.copyOf(List.of(arguments))::contains);
    }

    static CommandLine wholeParser(Plugins plugins) {
        return parser(new ShakedownCli(), plugins, name -> true);
    }

    /** An option that takes a list reads on to the next option that it knows, and so takes a mistyped one as an item. */
    static void rejectOptionsInLists(ParseResult command) {
        command.matchedOptions().stream()
                .filter(option -> option.arity().max() > 1)
                .flatMap(option -> option.originalStringValues().stream())
                .filter(value -> value.matches("\\p{Pd}{1,2}\\p{Alpha}.*"))
                .findFirst()
                .ifPresent(value -> {
                    List<String> known = command.commandSpec().options().stream()
                            .map(OptionSpec::longestName)
                            .toList();
                    String name = value.split("=", 2)[0];
                    throw new ParameterException(
                            command.commandSpec().commandLine(),
                            "unknown option '" + name + "'" + Texts.suggest(name, known));
                });
    }

    private static List<String> examples(String command) {
        return JarResources.text(CommandParser.class, "examples.txt")
                .lines()
                .filter(line -> (line + " ").startsWith("shakedown " + command + " "))
                .toList();
    }

    private static CommandLine parser(ShakedownCli root, Plugins plugins, Predicate<String> wanted) {
        CommandLine parser = new CommandLine(root);
        Consumer<Class<?>> addOwn = type -> {
            Command about = type.getAnnotation(Command.class);
            parser.addSubcommand(wanted.test(about.name()) ? whole(type, plugins) : outline(about));
        };
        BEFORE_PLUGINS.forEach(addOwn);
        for (PluginCommand command : plugins.all(Plugin::commands)) {
            Command about = command.getClass().getAnnotation(Command.class);
            parser.addSubcommand(wanted.test(about.name()) ? new CommandLine(command) : outline(about));
        }
        AFTER_PLUGINS.forEach(addOwn);
        return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static CommandLine whole(Class<?> type, Plugins plugins) {
        CommandLine command = new CommandLine(type);
        CommandSpec spec = command.getCommandSpec();
        if (spec.userObject() instanceof UsesPlugins extended) {
            extended.addPluginOptions(spec, plugins);
        }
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
