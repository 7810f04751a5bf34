package dev.shakedown.ui.cli;

import dev.shakedown.app.Contestants;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.runtime.workspace.ReplacedFolders;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.ui.opsagent.OperationsAgent;
import dev.shakedown.ui.opsagent.OperationsAgentServer;
import dev.shakedown.ui.opsagent.RequestResult;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.TextFiles;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "agent", description = "Serve the operations agent: POST /run?task= and GET /read?path=.")
final class AgentCommand {
    private static final int LONGEST_LOGGED = 160;

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    private String address = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port; 0 takes a free one (default: ${DEFAULT-VALUE}).")
    private int port = 8000;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder that the model sees as /data (default: ${DEFAULT-VALUE}).")
    private Path folder = Path.of("/data");

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description =
                    "Default: the first of default_models, or else gpt-4o-mini through AIPROXY_TOKEN or AIPIPE_TOKEN.")
    private @Nullable String model;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "The longest that a task may take (default: ${DEFAULT-VALUE}).")
    private String timeout = "20s";

    @Option(
            names = "--keep-replaced",
            paramLabel = "MIB",
            description = "The room for what edits replaced; the oldest goes first (default: ${DEFAULT-VALUE}).")
    private int keptMebibytes = 1024;

    @Mixin
    private NetworkOptions network = new NetworkOptions();

    int run(Terminal terminal, Contestants models, Supplier<Vertx> vertx) throws InterruptedException {
        Duration timeLimit = Durations.parse(timeout)
                .filter(Duration::isPositive)
                .orElseThrow(() -> new UserError("--timeout takes a time such as 20s or 2m, not '" + timeout + "'"));
        ListenAddress listenAddress = ListenAddress.of(address, port, "--port");
        if (keptMebibytes < 1) {
            throw new UserError("--keep-replaced takes a number of MiB from 1 up, not " + keptMebibytes);
        }
        HostMachine host = terminal.host();
        AccessToken token = AccessToken.read(host, terminal.secrets()).orElse(null);
        EgressPolicy reachable = network.read(host);
        String name = chooseModel(models, host);
        Sandbox sandbox = Sandbox.roomy(host);
        sandbox.problem().ifPresent(problem -> {
            throw new UserError("the agent needs a working sandbox: " + problem);
        });
        Path data = openFolder(terminal, sandbox);
        DataWorkspaces workspaces = new DataWorkspaces(host, sandbox, vertx);
        workspaces.missing().ifPresent(lack -> terminal.say("warning: " + lack));
        workspaces.removeLeftovers();

        Path history = host.home()
                .resolve("agent/replaced")
                .resolve(Hashes.hex(data.toString()).substring(0, 12));
        OperationsAgent agent = new OperationsAgent(
                workspaces,
                data,
                new ReplacedFolders(history, (long) keptMebibytes << 20),
                reachable,
                () -> models.revived(name),
                timeLimit);
        recover(terminal, agent, history);
        try (OperationsAgentServer server = OperationsAgentServer.start(
                vertx.get(), agent, listenAddress, token, (task, result) -> log(terminal, task, result))) {
            terminal.say(
                    "Model " + name + " works on " + data + ". What its edits replace is kept in " + history + ".");
            terminal.out().println("Listening on http://" + listenAddress.withPort(server.port()));
            terminal.out().flush();
            new CountDownLatch(1).await();
        }
        return ExitCode.OK;
    }

    private static void recover(Terminal terminal, OperationsAgent agent, Path history) throws InterruptedException {
        try {
            if (agent.recover()) {
                terminal.say("Undid a task whose commit was cut short when the agent last stopped.");
            }
        } catch (IOException e) {
            throw new UserError(
                    "cannot undo the unfinished commit that " + history + " records: " + TextFiles.explain(e), e);
        }
    }

    private String chooseModel(Contestants models, HostMachine host) throws InterruptedException {
        String name = Optional.ofNullable(model)
                .or(() -> models.defaults().stream()
                        .filter(listed -> !models.isAgent(listed))
                        .findFirst())
                .or(() -> host.variable("AIPROXY_TOKEN").map(token -> "aiproxy/gpt-4o-mini"))
                .or(() -> host.variable("AIPIPE_TOKEN").map(token -> "aipipe/gpt-4o-mini"))
                .orElseThrow(
                        () -> new UserError(
                                "the agent needs a model: give --model, put default_models in the configuration, or set AIPROXY_TOKEN or AIPIPE_TOKEN"));
        if (models.isAgent(name)) {
            throw new UserError("'" + name + "' is itself an agent; name a provider's model with --model");
        }
        if (models.named(List.of(name), false).getFirst().scripted()) {
            throw new UserError("'" + name
                    + "' is scripted, and can only play the tasks of a suite; name a provider's model with --model");
        }
        // Whatever else is no provider's model fails here, and not in the first request.
        models.revived(name);
        return name;
    }

    /** Makes it if need be. The model can read and change all of it, so it may hold nothing of the engine's. */
    private Path openFolder(Terminal terminal, Sandbox sandbox) {
        HostMachine host = terminal.host();
        Path given = host.workingFolder().resolve(folder);
        try {
            if (Files.exists(given) && !Files.isDirectory(given)) {
                throw new UserError(given + " is not a folder; name one with --data");
            }
            Path data = Files.createDirectories(given).toRealPath();
            if (!Files.isWritable(data)) {
                throw new UserError("cannot write to " + data + "; name a folder of your own with --data");
            }
            for (Path own : List.of(
                    host.home(), sandbox.scratchParent(), host.workingFolder().resolve(".env"))) {
                if (Files.exists(own) && own.toRealPath().startsWith(data)) {
                    throw new UserError("the data folder " + data + " holds " + own
                            + ", which the model must not reach; name another with --data");
                }
            }
            if (host.workingFolder().toRealPath().startsWith(data)) {
                terminal.say(
                        "warning: a task could write a shakedown.yaml or .env here, which the next start would obey; start the agent outside "
                                + data);
            }
            return data;
        } catch (IOException e) {
            throw new UserError(
                    "cannot use " + given + ": " + TextFiles.explain(e) + "; name another folder with --data", e);
        }
    }

    private static void log(Terminal terminal, String task, RequestResult result) {
        terminal.say(result.status() + "  " + DisplayValues.line(Texts.abridge(task, LONGEST_LOGGED))
                + (result.status() == 200 ? "" : "\n     " + DisplayValues.line(result.message()))
                + (result.hosts().isEmpty()
                        ? ""
                        : "\n     Reached " + DisplayValues.line(String.join(", ", result.hosts()))));
        result.dropped().forEach(folder -> terminal.say("     Removed " + folder + " to stay within --keep-replaced"));
    }
}
