package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.AgentName;
import dev.shakedown.agents.AgentsPlugin;
import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.plugin.ContestantSource;
import dev.shakedown.plugin.ModelLookup;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import io.vertx.core.Vertx;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The agents that the configuration names. */
public final class OutsideAgents implements ContestantSource {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD)");

    private final Map<String, AgentSettings> agents = new LinkedHashMap<>();
    private final Map<String, ResourcePool> slots = new ConcurrentHashMap<>();
    private final HostMachine host;
    private final Secrets secrets;
    private final Supplier<Vertx> vertx;

    /** @param taken whether a model has the name */
    public OutsideAgents(
            InputNode section, Predicate<String> taken, HostMachine host, Secrets secrets, Supplier<Vertx> vertx) {
        this.host = host;
        this.secrets = secrets;
        this.vertx = vertx;
        section.entries().forEach((name, node) -> {
            if (AgentsPlugin.describes(node)) {
                return;
            }
            if (taken.test(name)) {
                node.problem("'" + name + "' names a model; give this agent another name");
            } else if (name.isBlank() || name.contains(",")) {
                node.problem("an agent's name cannot be blank or hold a comma");
            }
            node.get("model")
                    .text()
                    .filter(taken.negate())
                    .ifPresent(model -> node.get("model").problem("unknown model '" + model + "'"));
            agents.put(name, AgentSettings.read(name, node));
        });
    }

    @Override
    public Map<String, String> list() {
        Map<String, String> list = new LinkedHashMap<>();
        agents.forEach((name, agent) -> list.put(
                name,
                agent.url() == null
                        ? agent.command().stream().findFirst().orElse("")
                        : agent.url().toString()));
        return list;
    }

    @Override
    public boolean knows(String name) {
        return agents.containsKey(split(name).agent());
    }

    /** @throws UserError if its program is not there */
    @Override
    public Optional<Contestant> named(String name, ModelLookup models) throws InterruptedException {
        AgentName parts = split(name);
        AgentSettings agent = agents.get(parts.agent());
        if (agent == null) {
            return Optional.empty();
        }
        String model = parts.model() != null ? parts.model() : agent.model();
        if (model != null) {
            return Optional.of(metered(agent, model, models.named(model, name)));
        }
        if (agent.command().stream().anyMatch(word -> word.contains("{{model}}"))) {
            throw new UserError("the agent '" + name + "' needs a model; name it as " + name + "@MODEL");
        }
        return Optional.of(contestant(agent, null));
    }

    /**
     * An agent of an earlier sweep, as it is configured today: no command is ever taken from the database.
     *
     * @return empty if the settings are a model's
     */
    @Override
    public Optional<Contestant> restore(String name, Map<String, Object> settings, ModelLookup models)
            throws InterruptedException {
        if (!settings.containsKey("agent")) {
            return Optional.empty();
        }
        AgentSettings agent = agents.get(split(name).agent());
        if (agent == null) {
            throw new UserError("the agent '" + name
                    + "' is no longer configured; configure it again, or name the file with --config");
        }
        return settings.get(MeteredOutsideAgent.MODEL) instanceof String model
                ? Optional.of(metered(agent, model, models.restore(name, settings)))
                : named(name, models);
    }

    /** A configured name may hold the sign itself. */
    private AgentName split(String name) {
        return agents.containsKey(name) ? new AgentName(name, null) : AgentName.of(name);
    }

    private Contestant metered(AgentSettings agent, String modelName, Contestant model) {
        if (agent.url() != null) {
            throw new UserError("the agent '" + agent.name()
                    + "' is already running, so it cannot be given a model; give it a 'command'");
        }
        return new MeteredOutsideAgent(
                contestant(agent.limitedTo(model.capabilities()), GatewayModel.of(modelName, model)), model, modelName);
    }

    private OutsideAgent contestant(AgentSettings agent, @Nullable GatewayModel model) {
        if (agent.url() == null) {
            AgentProcess.require(agent, host);
            // It can read them from .env if it is not given them, and its log is kept.
            host.variables().forEach((variable, value) -> {
                if (SECRET_NAME.matcher(variable).matches()) {
                    secrets.add(value);
                }
            });
        }
        // Two names for one URL, or for one port of the site, still take turns.
        String shared = agent.site().port() != 0
                ? "port " + agent.site().port()
                : agent.url() != null ? agent.url().toString() : "name " + agent.name();
        ResourcePool pool =
                slots.computeIfAbsent(shared, unused -> new ResourcePool("agent " + agent.name(), agent.concurrency()));
        return new OutsideAgent(agent, model, pool, host, vertx);
    }
}
