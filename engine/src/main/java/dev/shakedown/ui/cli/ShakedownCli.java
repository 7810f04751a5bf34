package dev.shakedown.ui.cli;

import dev.shakedown.app.Application;
import dev.shakedown.app.Installation;
import dev.shakedown.app.Plugins;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.config.DotEnv;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs the command, and turns its ending into an exit code. */
@Command(
        name = "shakedown",
        description = "Benchmarks language models on real operations work.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nTry it with no key:%n  shakedown run terraform --models oracle sloppy noop")
final class ShakedownCli {

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The configuration (default: shakedown.yaml).")
    private @Nullable Path config;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    static int run(Invocation invocation, String... arguments) {
        Secrets secrets = new Secrets();
        StandardError messages = new StandardError(invocation.err(), secrets);
        LogConfigurator.sendTo(messages::say);
        try {
            return new ShakedownCli().execute(invocation, messages, secrets, arguments);
        } catch (ParameterException e) {
            messages.say("shakedown: " + e.getMessage());
            UnmatchedArgumentException.printSuggestions(e, invocation.err());
            messages.say("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return ExitCode.BAD_INPUT;
        } catch (InterruptedException | RuntimeException e) {
            return invocation.interrupts().received() ? ExitCode.INTERRUPTED : explain(e, messages);
        } catch (OutOfMemoryError e) {
            messages.say("shakedown: out of memory, with a heap of "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; give it less input, or more memory, as in SHAKEDOWN_JAVA_OPTS=-Xmx4g");
            return ExitCode.BAD_INPUT;
        } finally {
            invocation.out().flush();
            invocation.err().flush();
        }
    }

    private int execute(Invocation invocation, StandardError messages, Secrets secrets, String[] arguments)
            throws InterruptedException {
        String versionLine = "shakedown " + Installation.version();
        // This answer needs no plug-in and no parser, which take most of the time.
        if (arguments.length == 1 && List.of("-V", "--version").contains(arguments[0])) {
            invocation.out().println(versionLine);
            return ExitCode.OK;
        }
        Plugins plugins = invocation.installation().unconfiguredPlugins();
        CommandLine parser = CommandParser.parser(this, plugins, arguments)
                .setOut(invocation.out())
                .setErr(invocation.err());
        parser.getCommandSpec().version(versionLine);
        ParseResult parsed = parser.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return ExitCode.OK;
        }
        if (!parsed.hasSubcommand()) {
            parser.usage(invocation.err());
            return ExitCode.BAD_INPUT;
        }
        CommandParser.rejectOptionsInLists(parsed.subcommand());
        Object command = parsed.subcommand().commandSpec().userObject();
        TrialSettings settings = command instanceof RunsTrials trials
                ? trials.settings(flags(parsed.subcommand(), plugins))
                : TrialSettings.USUAL;
        HostMachine host = new HostMachine(
                DotEnv.under(invocation.environment(), invocation.workingFolder()), invocation.workingFolder());
        Terminal terminal = new Terminal(invocation, messages, host, secrets);
        if (command instanceof TryCommand step) {
            try (InterruptRouter.Registration registration = terminal.onInterrupt(Thread.currentThread()::interrupt)) {
                Optional<Integer> code = step.delegate(terminal);
                if (code.isPresent()) {
                    return code.get();
                }
            }
        }
        try (Application application =
                new Application(invocation.installation(), host, secrets, config, settings, messages::say)) {
            try (InterruptRouter.Registration registration = terminal.onInterrupt(Thread.currentThread()::interrupt)) {
                return command instanceof PluginCommand
                        ? runPluginCommand(application.plugins(), terminal, arguments)
                        : Commands.run(command, terminal, application);
            } finally {
                // Closing has waits of its own, which a late Ctrl-C must not cut short.
                Thread.interrupted();
            }
        }
    }

    private static Set<String> flags(ParseResult parsed, Plugins plugins) {
        return plugins.all(Plugin::flags).stream()
                .map(TrialFlag::name)
                .filter(name -> parsed.matchedOptionValue(name, false))
                .collect(Collectors.toSet());
    }

    /** The first parse filled in the command of a plug-in that has no configuration, so the real one's is parsed too. */
    private static int runPluginCommand(Plugins plugins, Terminal terminal, String[] arguments)
            throws InterruptedException {
        ParseResult parsed =
                CommandParser.parser(new ShakedownCli(), plugins, arguments).parseArgs(arguments);
        ((PluginCommand) parsed.subcommand().commandSpec().userObject()).run(terminal.out()::println, terminal::say);
        return ExitCode.OK;
    }

    private static int explain(Exception failure, StandardError messages) {
        if (failure instanceof UserError) {
            messages.say("shakedown: " + failure.getMessage());
            return ExitCode.BAD_INPUT;
        }
        if (SweepStore.isFailure(failure)) {
            messages.say("shakedown: the database failed: " + failure.getMessage());
            return ExitCode.INCOMPLETE;
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        messages.say("shakedown: this is a bug in Shakedown; please report it\n" + trace);
        return ExitCode.BUG;
    }
}
