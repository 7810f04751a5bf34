package dev.shakedown.cli;

import dev.shakedown.agent.Agent;
import dev.shakedown.agent.AgentServer;
import dev.shakedown.agent.Network;
import dev.shakedown.agent.ReplacedFolders;
import dev.shakedown.agent.Result;
import dev.shakedown.agent.Workshop;
import dev.shakedown.core.UserError;
import dev.shakedown.input.Durations;
import dev.shakedown.input.TextFiles;
import dev.shakedown.listening.AccessToken;
import dev.shakedown.listening.ListenAddress;
import dev.shakedown.report.Display;
import dev.shakedown.sandbox.Sandbox;
import dev.shakedown.support.Hashes;
import dev.shakedown.support.Host;
import dev.shakedown.support.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "agent", description = "Serve the operations agent: POST /run?task= and GET /read?path=.")
final class AgentCommand implements Action {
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

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        Duration timeLimit = Durations.parse(timeout)
                .filter(Duration::isPositive)
                .orElseThrow(() -> new UserError("--timeout takes a time such as 20s or 2m, not '" + timeout + "'"));
        ListenAddress listenAddress = ListenAddress.of(address, port, "--port");
        if (keptMebibytes < 1) {
            throw new UserError("--keep-replaced takes a number of MiB from 1 up, not " + keptMebibytes);
        }
        Host host = wiring.host();
        AccessToken token = AccessToken.read(host, wiring.secrets()).orElse(null);
        Network reachable = network.read(host);
        String name = chooseModel(wiring);
        Sandbox sandbox = Sandbox.roomy(host);
        sandbox.problem().ifPresent(problem -> {
            throw new UserError("the agent needs a working sandbox: " + problem);
        });
        Path data = openFolder(wiring, sandbox);
        Workshop workshop = new Workshop(host, sandbox, wiring::vertx);
        workshop.missing().ifPresent(lack -> wiring.messages().say("warning: " + lack));
        workshop.removeLeftovers();

        Path history = host.home()
                .resolve("agent/replaced")
                .resolve(Hashes.hex(data.toString()).substring(0, 12));
        Agent agent = new Agent(
                workshop,
                data,
                new ReplacedFolders(history, (long) keptMebibytes << 20),
                reachable,
                () -> wiring.models().revived(name),
                timeLimit);
        recover(wiring, agent, history);
        try (AgentServer server = AgentServer.start(
                wiring.vertx(), agent, listenAddress, token, (task, result) -> log(wiring, task, result))) {
            wiring.messages()
                    .say("Model " + name + " works on " + data + ". What its edits replace is kept in " + history
                            + ".");
            wiring.out().println("Listening on http://" + listenAddress.withPort(server.port()));
            wiring.out().flush();
            new CountDownLatch(1).await();
        }
        return ExitCode.OK;
    }

    private static void recover(Wiring wiring, Agent agent, Path history) throws InterruptedException {
        try {
            if (agent.recover()) {
                wiring.messages().say("Undid a task whose commit was cut short when the agent last stopped.");
            }
        } catch (IOException e) {
            throw new UserError(
                    "cannot undo the unfinished commit that " + history + " records: " + TextFiles.explain(e), e);
        }
    }

    private String chooseModel(Wiring wiring) throws InterruptedException {
        String name = Optional.ofNullable(model)
                .or(() -> wiring.models().defaults().stream()
                        .filter(listed -> !wiring.models().agents().containsKey(listed))
                        .findFirst())
                .or(() -> wiring.host().variable("AIPROXY_TOKEN").map(token -> "aiproxy/gpt-4o-mini"))
                .or(() -> wiring.host().variable("AIPIPE_TOKEN").map(token -> "aipipe/gpt-4o-mini"))
                .orElseThrow(
                        () -> new UserError(
                                "the agent needs a model: give --model, put default_models in the configuration, or set AIPROXY_TOKEN or AIPIPE_TOKEN"));
        if (wiring.models().agents().containsKey(name)) {
            throw new UserError("'" + name + "' is itself an agent; name a provider's model with --model");
        }
        if (wiring.models().named(List.of(name), false).getFirst().scripted()) {
            throw new UserError("'" + name
                    + "' is scripted, and can only play the tasks of a suite; name a provider's model with --model");
        }
        // Whatever else is no provider's model fails here, and not in the first request.
        wiring.models().revived(name);
        return name;
    }

    /** Makes it if need be. The model can read and change all of it, so it may hold nothing of the engine's. */
    private Path openFolder(Wiring wiring, Sandbox sandbox) {
        Host host = wiring.host();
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
                wiring.messages()
                        .say(
                                "warning: a task could write a shakedown.yaml or .env here, which the next start would obey; start the agent outside "
                                        + data);
            }
            return data;
        } catch (IOException e) {
            throw new UserError(
                    "cannot use " + given + ": " + TextFiles.explain(e) + "; name another folder with --data", e);
        }
    }

    private static void log(Wiring wiring, String task, Result result) {
        wiring.messages()
                .say(result.status() + "  " + Display.line(Texts.abridge(task, LONGEST_LOGGED))
                        + (result.status() == 200 ? "" : "\n     " + Display.line(result.message()))
                        + (result.hosts().isEmpty()
                                ? ""
                                : "\n     Reached " + Display.line(String.join(", ", result.hosts()))));
        result.dropped()
                .forEach(folder -> wiring.messages().say("     Removed " + folder + " to stay within --keep-replaced"));
    }
}
