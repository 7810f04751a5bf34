package dev.shakedown.agents.mcp;

import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.programs.ProgramFiles;
import dev.shakedown.runtime.programs.ProgramSearch;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server that is started for each trial, in a sandbox of its own that holds a copy of the task's hidden files. */
final class SandboxedMcpServer implements ToolServer {
    private final String name;
    private final Launch launch;
    private final @Nullable McpAddress address;
    private final Duration callLimit;
    private final PluginContext context;
    private volatile ProgramSearch.@Nullable Result found;

    /** @param programs the user's that the sandbox must show, beside the command's own */
    record Launch(List<String> command, Map<String, String> variables, List<String> programs) {}

    /** @param address on the sandbox's loopback; null for standard input and output */
    SandboxedMcpServer(
            String name, Launch launch, @Nullable McpAddress address, Duration callLimit, PluginContext context) {
        this.name = name;
        this.launch = launch;
        this.address = address;
        this.callLimit = callLimit;
        this.context = context;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void prepare() throws InterruptedException {
        context.sandbox().requireGuests();
    }

    /** It runs as a task's services do, so it never waits for the share of the machine that its contestant holds. */
    @Override
    public Connection connect(Trial trial, Session session) throws InterruptedException {
        SandboxGuest sandbox = context.sandbox().start(trial, programFiles());
        McpConnection.Link link;
        try {
            link = start(sandbox.servicesWith(Placeholders.fill(trial.task().hidden(), trial.variables())), trial);
        } catch (RuntimeException | InterruptedException e) {
            sandbox.close();
            throw e;
        }
        return new McpConnection(name, link, callLimit, FailureCause.BROKEN_FIXTURE);
    }

    private McpConnection.Link start(Guest guest, Trial trial) throws InterruptedException {
        List<String> command = launch.command().stream()
                .map(word -> Placeholders.fill(word, trial.variables()))
                .toList();
        Map<String, String> variables = new HashMap<>(launch.variables());
        variables.replaceAll((variable, value) -> Placeholders.fill(value, trial.variables()));
        CommandContext where = CommandContext.DEFAULT.with(variables);
        if (address == null) {
            ProcessTransport transport = ProcessTransport.start(guest, command, where);
            return new McpConnection.Link(
                    transport,
                    transport.ended(),
                    transport.process()::lastWords,
                    McpConnection::faultOfTheTask,
                    () -> end(transport.process(), guest, trial));
        }
        ServerProcess process = new ServerProcess(guest, command, where, null);
        GuestTunnel tunnel = new GuestTunnel(context.vertx().get(), guest, address);
        return new McpConnection.Link(
                tunnel.transport(),
                process.ended(),
                () -> tunnel.lastWords() + process.lastWords(),
                McpConnection::faultOfTheTask,
                () -> {
                    tunnel.close();
                    end(process, guest, trial);
                });
    }

    private void end(ServerProcess process, Guest guest, Trial trial) {
        if (!process.output().isBlank()) {
            trial.attach("mcp/" + name + ".log", process.output());
        }
        process.close();
        guest.close();
    }

    /** Two threads may both search, and find the same. */
    private ProgramFiles programFiles() throws InterruptedException {
        ProgramSearch.Result result = found;
        if (result == null) {
            Stream<String> own = Stream.of(launch.command().getFirst()).filter(program -> !program.contains("/"));
            result = context.sandbox()
                    .find(Stream.concat(own, launch.programs().stream())
                            .distinct()
                            .toList());
            found = result;
        }
        if (!result.obstacles().isEmpty()) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED,
                    "the MCP server '" + name + "' needs " + String.join(", and ", result.obstacles()));
        }
        return result.files();
    }
}
