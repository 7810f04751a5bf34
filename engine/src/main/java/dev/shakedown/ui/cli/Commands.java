package dev.shakedown.ui.cli;

import dev.shakedown.app.Application;
import dev.shakedown.app.Installation;
import dev.shakedown.app.ServedSweeps;
import dev.shakedown.app.SweepService;
import dev.shakedown.ui.web.MetricsPort;
import dev.shakedown.ui.web.ServiceBinding;
import dev.shakedown.ui.web.ServiceLimits;
import dev.shakedown.ui.web.WebService;
import java.util.List;
import java.util.stream.Stream;

/** The commands, in the order of the help, and the parts that each is given. */
final class Commands {
    private Commands() {}

    /** Hands a command its parts. */
    interface Invoker<C> {
        /** @return an {@link ExitCode} */
        int run(C command, Terminal terminal, Application application) throws InterruptedException;
    }

    record Entry<C>(Class<C> type, Invoker<C> invoker) {
        int run(Object command, Terminal terminal, Application application) throws InterruptedException {
            return invoker.run(type.cast(command), terminal, application);
        }
    }

    static final List<Entry<?>> BEFORE_PLUGINS = List.of(
            new Entry<>(
                    RunCommand.class,
                    (command, terminal, app) -> command.run(
                            terminal,
                            foreground(terminal, app),
                            app.suites(),
                            app.contestants(),
                            service(terminal, app))),
            new Entry<>(ResumeCommand.class, (command, terminal, app) -> command.run(foreground(terminal, app))),
            new Entry<>(ExtendCommand.class, (command, terminal, app) -> command.run(foreground(terminal, app))),
            new Entry<>(
                    WorkerCommand.class,
                    (command, terminal, app) -> command.run(
                            terminal,
                            app.store(),
                            app.plugins().taskKinds(),
                            app::workerContext,
                            metrics(terminal, app))),
            new Entry<>(
                    RegradeCommand.class,
                    (command, terminal, app) -> command.run(
                            terminal,
                            app.store().get(),
                            app.sweeps(),
                            app.plugins().reportParts())),
            new Entry<>(NewCommand.class, (command, terminal, app) -> command.run(terminal)),
            new Entry<>(
                    ValidateCommand.class,
                    (command, terminal, app) -> command.run(terminal, app.suites(), app.contestants())),
            new Entry<>(
                    ListCommand.class,
                    (command, terminal, app) -> command.run(terminal, app.store(), app::suites, app.contestants())),
            new Entry<>(
                    ReportCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store(), app.plugins().reportParts())),
            new Entry<>(
                    CompareCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store().get())),
            new Entry<>(
                    ShowCommand.class,
                    (command, terminal, app) -> command.run(
                            terminal, app.store().get(), app.plugins().reportParts())),
            new Entry<>(
                    AnalyzeCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store(), app.plugins().reportParts())),
            new Entry<>(
                    RankCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store().get(), app.contestants())),
            new Entry<>(
                    ExportCommand.class,
                    (command, terminal, app) -> command.run(terminal, app.store(), app::suites, app.plugins())),
            new Entry<>(ServeCommand.class, (command, terminal, app) -> command.run(terminal, service(terminal, app))),
            new Entry<>(
                    DeleteCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store().get(), app.sweeps())),
            new Entry<>(
                    BackupCommand.class,
                    (command, terminal, app) ->
                            command.run(terminal, app.store().get())),
            new Entry<>(RestoreCommand.class, (command, terminal, app) -> command.run(terminal, app.store())),
            new Entry<>(
                    AgentCommand.class,
                    (command, terminal, app) -> command.run(terminal, app.contestants(), app.vertx())));

    static final List<Entry<?>> AFTER_PLUGINS = List.of(
            new Entry<>(CleanCommand.class, (command, terminal, app) -> command.run(terminal, app.cleaner())),
            new Entry<>(CompletionCommand.class, (command, terminal, app) -> command.run(terminal, app.plugins())),
            new Entry<>(DoctorCommand.class, (command, terminal, app) -> command.run(terminal, app.doctor())));

    /** @param command one of the built-in ones, with its arguments parsed */
    static int run(Object command, Terminal terminal, Application application) throws InterruptedException {
        return Stream.concat(BEFORE_PLUGINS.stream(), AFTER_PLUGINS.stream())
                .filter(entry -> entry.type().isInstance(command))
                .findFirst()
                .orElseThrow()
                .run(command, terminal, application);
    }

    private static ForegroundSweep foreground(Terminal terminal, Application app) {
        return new ForegroundSweep(
                terminal, app.store(), app.sweeps(), app.plugins().reportParts(), metrics(terminal, app));
    }

    private static MetricsOptions.Server metrics(Terminal terminal, Application app) {
        return new MetricsOptions.Server(terminal, app.vertx(), app.metrics());
    }

    private static RunningService.Factory service(Terminal terminal, Application app) {
        SweepService sweeps = app.sweeps();
        return (listening, references) -> {
            ServiceBinding binding = listening.binding(terminal.host(), terminal.secrets());
            ServedSweeps served = app.served(references);
            WebService web = new WebService(
                    app.vertx().get(),
                    app.store().get(),
                    app.plugins().reportParts(),
                    sweeps,
                    served,
                    binding.token(),
                    ServiceLimits.DEFAULT,
                    Installation.version());
            MetricsPort.mount(web.router(), app.metrics().get());
            return new RunningService(terminal, binding, listening.portGiven(), served, web);
        };
    }
}
