package dev.shakedown.agents;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.agents.gateway.GatewayModel;
import dev.shakedown.plugin.ContestantSource;
import dev.shakedown.plugin.ModelLookup;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agents that run in a trial's own environment: those that need no configuration, and the user's. */
final class AgentCatalog implements ContestantSource {
    static final List<String> SHIPPED = List.of("claude-code", "codex", "gemini-cli", "mini-swe-agent", "opencode");

    private final PluginContext context;
    private final List<String> shipped = new ArrayList<>(SHIPPED);
    private final Map<String, OwnAgent> own = new LinkedHashMap<>();
    private final Map<String, AgentPackage> packages = new ConcurrentHashMap<>();

    private record OwnAgent(
            AgentProfile profile,
            @Nullable Path files,
            @Nullable String model) {}

    /** @param taken whether a model has the name */
    AgentCatalog(PluginContext context, Predicate<String> taken) {
        this.context = context;
        shipped.removeIf(taken);
        context.configuration().get(AgentsPlugin.SECTION).entries().forEach((name, node) -> {
            shipped.remove(name);
            if (AgentsPlugin.describes(node)) {
                read(name, node, taken);
            }
        });
    }

    private void read(String name, InputNode node, Predicate<String> taken) {
        node.allow("run", "files", "model", "env", "apis");
        if (taken.test(name)) {
            node.problem("'" + name + "' names a model; give this agent another name");
        } else if (name.isBlank() || name.contains(",") || name.contains("@")) {
            node.problem("an agent's name cannot be blank, or hold a comma or an @");
        }
        Optional<String> model = node.get("model").text();
        if (model.filter(taken.negate()).isPresent()) {
            node.get("model").problem("unknown model '" + model.get() + "'");
        }
        Path configuration = context.host().workingFolder().resolve(node.file());
        own.put(
                name,
                new OwnAgent(
                        AgentProfile.own(name, node),
                        node.get("files")
                                .text()
                                .map(configuration::resolveSibling)
                                .orElse(null),
                        model.orElse(null)));
    }

    @Override
    public Map<String, String> list() {
        Map<String, String> list = new LinkedHashMap<>();
        own.forEach((name, agent) ->
                list.put(name, agent.profile().run().stream().findFirst().orElse("")));
        return list;
    }

    @Override
    public List<String> unlisted() {
        return shipped;
    }

    @Override
    public boolean knows(String name) {
        String agent = AgentName.of(name).agent();
        return own.containsKey(agent) || shipped.contains(agent);
    }

    @Override
    public Optional<Contestant> named(String name, ModelLookup models) throws InterruptedException {
        if (!knows(name)) {
            return Optional.empty();
        }
        AgentName parts = AgentName.of(name);
        OwnAgent agent = own.get(parts.agent());
        String model = parts.model() != null || agent == null ? parts.model() : agent.model();
        if (model == null || model.isBlank()) {
            throw new UserError(
                    "the agent '" + parts.agent() + "' needs a model; name it as " + parts.agent() + "@MODEL");
        }
        Contestant answering = models.named(model, name);
        return Optional.of(
                agent == null ? shipped(parts.agent(), null, model, answering) : own(agent, model, answering));
    }

    /** A shipped agent goes on at the version that it began with. The user's is taken from today's configuration. */
    @Override
    public Optional<Contestant> restore(String name, Map<String, Object> settings, ModelLookup models)
            throws InterruptedException {
        if (!(settings.get(AgentContestant.SETTING) instanceof Map<?, ?> stored)) {
            return Optional.empty();
        }
        String agent = String.valueOf(stored.get("name"));
        String model = String.valueOf(stored.get("model"));
        if (stored.get("version") instanceof String version
                && SHIPPED.contains(agent)
                && version.matches("\\d[\\d.]*")) {
            return Optional.of(shipped(agent, version, model, models.restore(name, settings)));
        }
        OwnAgent configured = own.get(agent);
        if (configured == null) {
            throw new UserError("the agent '" + agent
                    + "' is no longer configured; configure it again, or name the file with --config");
        }
        return Optional.of(own(configured, model, models.restore(name, settings)));
    }

    private Contestant shipped(String agent, @Nullable String storedVersion, String model, Contestant answering) {
        String file = "profiles/" + agent + ".yaml";
        InputNode node = YamlReader.parse(file, JarResources.text(AgentCatalog.class, file), new InputProblems())
                .orElseThrow();
        String version =
                requireNonNullElse(storedVersion, node.get("version").text().orElseThrow());
        AgentPackage files = packages.computeIfAbsent(
                agent + " " + version, unused -> new AgentPackage(agent, version, node.get("install"), context.host()));
        return new AgentContestant(
                program(AgentProfile.shipped(agent, node), files, model, answering),
                answering,
                Map.of("version", version));
    }

    private Contestant own(OwnAgent agent, String model, Contestant answering) {
        AgentProfile profile = agent.profile();
        return new AgentContestant(
                program(profile, new OwnAgentFiles(profile, agent.files(), context.host()), model, answering),
                answering,
                Map.of("program", profile.run().getFirst()));
    }

    private AgentProgram program(AgentProfile profile, AgentFiles files, String model, Contestant answering) {
        return new AgentProgram(profile, files, GatewayModel.of(model, answering), context.sandbox(), context.vertx());
    }
}
