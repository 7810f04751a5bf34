package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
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
    static final List<Class<? extends CommandAction>> COMMANDS = List.of(
            RunCommand.class,
            ResumeCommand.class,
            ExtendCommand.class,
            WorkerCommand.class,
            RegradeCommand.class,
            NewCommand.class,
            ValidateCommand.class,
            ListCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            ShowCommand.class,
            AnalyzeCommand.class,
            RankCommand.class,
            ExportCommand.class,
            ServeCommand.class,
            DeleteCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            AgentCommand.class,
            ImageCommand.class,
            CleanCommand.class,
            CompletionCommand.class,
            DoctorCommand.class);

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

    static String version() {
        return requireNonNullElse(ShakedownCli.class.getPackage().getImplementationVersion(), "development");
    }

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
        CommandLine parser =
                CommandParser.parser(this, arguments).setOut(invocation.out()).setErr(invocation.err());
        parser.getCommandSpec().version("shakedown " + version());
        ParseResult parsed = parser.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return ExitCode.OK;
        }
        if (!parsed.hasSubcommand()) {
            parser.usage(invocation.err());
            return ExitCode.BAD_INPUT;
        }
        CommandAction action = (CommandAction) parsed.subcommand().commandSpec().userObject();
        try (Wiring wiring = new Wiring(invocation, messages, secrets, config)) {
            try (InterruptRouter.Diversion diversion =
                    invocation.interrupts().divert(Thread.currentThread()::interrupt)) {
                return action.run(wiring);
            } finally {
                // Closing has waits of its own, which a late Ctrl-C must not cut short.
                Thread.interrupted();
            }
        }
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
