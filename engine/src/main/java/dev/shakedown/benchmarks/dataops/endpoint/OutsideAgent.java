package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.benchmarks.dataops.DataOpsEnvironment;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import io.vertx.core.Vertx;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Somebody's agent as a contestant. It calls its own model, so its tokens and its cost are unknown. */
final class OutsideAgent implements Contestant {
    private final AgentSettings settings;
    private final ResourcePool slots;
    private final HostMachine host;
    private final Supplier<Vertx> vertx;
    private final @Nullable GatewayModel model;
    private final EndpointSolver solver;

    /** @param model set only for a {@link MeteredOutsideAgent} */
    OutsideAgent(
            AgentSettings settings,
            @Nullable GatewayModel model,
            ResourcePool slots,
            HostMachine host,
            Supplier<Vertx> vertx) {
        this.model = model;
        this.solver = new EndpointSolver(model != null);
        this.settings = settings;
        this.slots = slots;
        this.host = host;
        this.vertx = vertx;
    }

    @Override
    public String name() {
        return settings.name();
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        return settings.stored();
    }

    @Override
    public Task adapt(Task task) {
        return task.with(
                task.environment() instanceof DataOpsEnvironment environment
                                && task.toolServers().isEmpty()
                        ? new AgentEnvironment(this, environment)
                        : trial -> {
                            throw new TrialFault(
                                    FailureCause.UNSUPPORTED,
                                    "an agent over HTTP only takes tasks of the environment 'dataops' that name no MCP server; one with 'run' takes all");
                        },
                solver);
    }

    /** Nothing goes through the meter, so a resumed trial asks the agent again and replays nothing. */
    @Override
    public Model play(Trial trial, CallMeter meter) {
        return solver.modelOf(trial);
    }

    @Override
    public boolean metered() {
        return false;
    }

    @Override
    public Optional<BigDecimal> ceiling(ModelRequest request) {
        return Optional.empty();
    }

    @Override
    public Optional<BigDecimal> price(TokenUsage usage) {
        return Optional.empty();
    }

    @Override
    public int usefulConcurrency() {
        return settings.concurrency();
    }

    /** A task's environment, as it is opened for this agent. */
    private record AgentEnvironment(OutsideAgent agent, DataOpsEnvironment environment) implements Environment {
        @Override
        public Optional<String> skipReason() {
            if (agent.settings.url() != null && environment.options().secret() != null) {
                return Optional.of(
                        "no secret can be planted beside an agent that is given by its URL; give it a 'command'");
            }
            if (agent.settings.url() == null
                    && environment.options().toolbox()
                    && environment.skipReason().isPresent()) {
                return environment.skipReason();
            }
            return environment
                    .options()
                    .lackedBy(agent.settings.capabilities())
                    .map(lacked -> "the task needs " + Texts.label(lacked)
                            + ", which is not among the agent's 'capabilities'");
        }

        @Override
        public List<ResourcePool.Claim> claims() {
            return List.of(new ResourcePool.Claim(agent.slots, 1));
        }

        @Override
        public Optional<Path> workFolder() {
            return environment.workFolder();
        }

        @Override
        public Session open(Trial trial) throws InterruptedException {
            URI url = agent.settings.url();
            return url == null
                    ? StartedAgent.open(agent.settings, agent.model, environment, trial, agent.host, agent.vertx.get())
                    : RemoteAgent.open(agent.settings, url, environment.options(), trial, agent.vertx.get());
        }
    }
}
