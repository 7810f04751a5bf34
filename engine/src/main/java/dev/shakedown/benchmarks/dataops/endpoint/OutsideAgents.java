package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.plugin.ContestantSource;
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
            if (taken.test(name)) {
                node.problem("'" + name + "' names a model; give this agent another name");
            } else if (name.isBlank() || name.contains(",")) {
                node.problem("an agent's name cannot be blank or hold a comma");
            }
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

    /** @throws UserError if its program is not there */
    @Override
    public Optional<Contestant> named(String name) {
        AgentSettings agent = agents.get(name);
        if (agent == null) {
            return Optional.empty();
        }
        if (agent.url() == null) {
            AgentProcess.require(agent, host);
            // The agent inherits them, and its log is kept.
            host.variables().forEach((variable, value) -> {
                if (SECRET_NAME.matcher(variable).matches()) {
                    secrets.add(value);
                }
            });
        }
        // Two names for one URL, or for one port of the site, still take turns.
        String shared = agent.site().port() != 0
                ? "port " + agent.site().port()
                : agent.url() != null ? agent.url().toString() : "name " + name;
        ResourcePool pool =
                slots.computeIfAbsent(shared, unused -> new ResourcePool("agent " + name, agent.concurrency()));
        return Optional.of(new OutsideAgent(agent, pool, host, vertx));
    }

    /**
     * An agent of an earlier sweep, as it is configured today: no command is ever taken from the database.
     *
     * @return empty if the settings are a model's
     */
    @Override
    public Optional<Contestant> restore(String name, Map<String, Object> settings) {
        if (!settings.containsKey("agent")) {
            return Optional.empty();
        }
        return Optional.of(named(name)
                .orElseThrow(() -> new UserError("the agent '" + name
                        + "' is no longer configured; configure it again, or name the file with --config")));
    }
}
