package dev.shakedown.ui.cli;

import dev.shakedown.app.Application;
import dev.shakedown.app.Installation;
import dev.shakedown.app.ServedSweeps;
import dev.shakedown.app.SweepService;
import dev.shakedown.ui.web.MetricsPort;
import dev.shakedown.ui.web.ServiceBinding;
import dev.shakedown.ui.web.ServiceLimits;
import dev.shakedown.ui.web.WebService;

/** Gives each built-in command the parts that it needs, and runs it. */
final class Commands {
    private Commands() {}

    /**
     * @param parsed one of the built-in commands, with its arguments
     * @return an {@link ExitCode}
     */
    static int run(Object parsed, Terminal terminal, Application app) throws InterruptedException {
        return switch (parsed) {
            case RunCommand command ->
                command.run(
                        terminal,
                        foreground(terminal, app),
                        app.suites(),
                        app.contestants(),
                        service(terminal, app),
                        app.archives());
            case ResumeCommand command -> command.run(foreground(terminal, app));
            case ExtendCommand command -> command.run(foreground(terminal, app));
            case WorkerCommand command ->
                command.run(
                        terminal, app.store(), app.plugins().taskKinds(), app::workerContext, metrics(terminal, app));
            case RegradeCommand command ->
                command.run(
                        terminal, app.store().get(), app.sweeps(), app.plugins().reportParts());
            case ReviewCommand command -> command.run(terminal, app.store().get(), app.sweeps());
            case ImportCommand command -> command.run(terminal, app.archives());
            case NewCommand command -> command.run(terminal);
            case ValidateCommand command ->
                command.run(terminal, app.suites(), app.contestants(), app.validationJournal());
            case TryCommand command -> command.run(terminal, app.suites(), app.tries());
            case ListCommand command -> command.run(terminal, app.store(), app::suites, app.contestants());
            case ReportCommand command ->
                command.run(terminal, app.store(), app.plugins().reportParts());
            case CompareCommand command -> command.run(terminal, app.store().get());
            case HistoryCommand command -> command.run(terminal, app.store().get());
            case ShowCommand command ->
                command.run(terminal, app.store().get(), app.plugins().reportParts());
            case AnalyzeCommand command ->
                command.run(terminal, app.store(), app.plugins().reportParts());
            case RankCommand command -> command.run(terminal, app.store().get(), app.contestants());
            case ExportCommand command ->
                command.run(terminal, app.store(), app::suites, app.plugins(), app.archives());
            case ServeCommand command -> command.run(terminal, service(terminal, app));
            case DeleteCommand command -> command.run(terminal, app.store().get(), app.sweeps());
            case BackupCommand command -> command.run(terminal, app.store().get());
            case RestoreCommand command -> command.run(terminal, app.store());
            case AgentCommand command -> command.run(terminal, app.contestants(), app.vertx());
            case CleanCommand command -> command.run(terminal, app.cleaner());
            case CompletionCommand command -> command.run(terminal, app.plugins());
            case DoctorCommand command -> command.run(terminal, app.doctor());
            default -> throw new IllegalArgumentException("no parts are known for " + parsed.getClass());
        };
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
                    app.archives(),
                    binding.token(),
                    ServiceLimits.DEFAULT,
                    Installation.version());
            MetricsPort.mount(web.router(), app.metrics().get());
            return new RunningService(terminal, binding, listening.portGiven(), served, web);
        };
    }
}
