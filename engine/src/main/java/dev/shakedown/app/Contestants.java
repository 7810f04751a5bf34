package dev.shakedown.app;

import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.plugin.ContestantSource;
import dev.shakedown.plugin.ModelLookup;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns names into contestants: the scripted models, and what the configuration has. */
public final class Contestants implements AutoCloseable {
    private final ModelRegistry registry;
    private final List<ContestantSource> sources;
    private final boolean configured;
    private final List<String> defaults;
    private final @Nullable String judge;

    /** @param configured whether the configuration is the user's, and not the shipped example */
    Contestants(ModelRegistry registry, Plugins plugins, InputNode configuration, boolean configured) {
        this.registry = registry;
        this.configured = configured;
        sources = plugins.all(
                plugin -> plugin.contestants(name -> ScriptedModels.named(name).isPresent() || registry.knows(name)));
        defaults = configuration.get("default_models").list().stream()
                .flatMap(node -> known(node).stream())
                .toList();
        judge = known(configuration.get("judge")).orElse(null);
        if (judge != null && isAgent(judge)) {
            configuration.get("judge").problem("'" + judge + "' is an outside agent, so it cannot be the judge");
        }
    }

    private Contestants(ModelRegistry registry, Contestants original) {
        this.registry = registry;
        sources = original.sources;
        configured = original.configured;
        defaults = original.defaults;
        judge = original.judge;
    }

    /** For a worker. A provider of the shipped example must not take the calls of a sweep that uses the same name. */
    Contestants sharing(SharedLimit.Source quotas) {
        return new Contestants(registry.sharing(quotas, configured), this);
    }

    /** As {@link ModelRegistry#keyless}. */
    Contestants keyless() {
        return new Contestants(registry.keyless(), this);
    }

    public List<ModelRegistry.Listing> configured() {
        return registry.list();
    }

    public Map<String, Path> recordings() {
        return registry.recordings();
    }

    public boolean isDeclared(String name) {
        return registry.isDeclared(name);
    }

    /** The program or URL of each outside agent, by its name. */
    public Map<String, String> agents() {
        Map<String, String> agents = new LinkedHashMap<>();
        sources.forEach(source -> agents.putAll(source.list()));
        return agents;
    }

    public boolean isAgent(String name) {
        return !registry.isDeclared(name) && sources.stream().anyMatch(source -> source.knows(name));
    }

    public List<String> defaults() {
        return defaults;
    }

    /** @param priced whether to look up prices that the configuration lacks */
    public List<Contestant> named(List<String> names, boolean priced) throws InterruptedException {
        List<Contestant> contestants = new ArrayList<>();
        Set<String> problems = new LinkedHashSet<>();
        for (String name : new LinkedHashSet<>(names)) {
            try {
                contestants.add(named(name, priced));
            } catch (UserError e) {
                problems.add(e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new UserError(String.join("\n", problems));
        }
        return contestants;
    }

    /**
     * The names with each provider's model replaced by its variants. Other contestants have no parameters, and stay.
     *
     * @param axes as {@link ModelVariants#suffixes} takes them
     */
    public List<String> varied(List<String> names, List<String> axes) {
        List<String> suffixes = registry.variants().suffixes(axes);
        if (!axes.isEmpty() && names.stream().noneMatch(registry::isCallable)) {
            throw new UserError(
                    "only a provider's model has variants, and there is none among " + String.join(", ", names));
        }
        return names.stream()
                .flatMap(name -> registry.isCallable(name) ? suffixes.stream().map(name::concat) : Stream.of(name))
                .toList();
    }

    /** A provider's model, with another chance if it had been stopped. Thread-safe. */
    public Contestant revived(String name) {
        registry.revive();
        return registry.contestant(name);
    }

    public @Nullable Contestant judge(boolean priced) throws InterruptedException {
        return judge == null ? null : named(List.of(judge), priced).getFirst();
    }

    Contestant restore(StoredModel model, boolean priced) throws InterruptedException {
        Optional<Contestant> found = ScriptedModels.named(model.name());
        for (ContestantSource source : sources) {
            found = found.isPresent() ? found : source.restore(model.name(), model.settings(), lookup(priced));
        }
        return priced(found.orElseGet(() -> registry.restore(model.name(), model.settings())), priced);
    }

    /** For a process that outlives its sweeps: a quota that was spent then may have been topped up since. */
    public void revive() {
        registry.revive();
    }

    @Override
    public void close() {
        registry.close();
    }

    private Contestant named(String name, boolean priced) throws InterruptedException {
        Optional<Contestant> found = ScriptedModels.named(name);
        for (ContestantSource source : sources) {
            found = found.isPresent() || registry.isDeclared(name) ? found : source.named(name, lookup(priced));
        }
        return priced(found.orElseGet(() -> registry.contestant(name, agentNames(name))), priced);
    }

    /** With the model of a name that has one, so that a mistyped agent is put right. */
    private Set<String> agentNames(String mistyped) {
        String model = mistyped.replaceFirst("^[^@]*", "");
        return Stream.concat(
                        agents().keySet().stream(),
                        sources.stream()
                                .flatMap(source -> source.unlisted().stream())
                                .filter(name -> !model.isEmpty()))
                .map(name -> name + model)
                .collect(Collectors.toSet());
    }

    private ModelLookup lookup(boolean priced) {
        return new ModelLookup() {
            @Override
            public Contestant named(String model, String agentName) throws InterruptedException {
                return priced(registry.behind(agentName, model), priced);
            }

            @Override
            public Contestant restore(String agentName, Map<String, Object> settings) throws InterruptedException {
                return priced(registry.restore(agentName, settings), priced);
            }
        };
    }

    private Contestant priced(Contestant contestant, boolean wanted) throws InterruptedException {
        return wanted ? registry.priced(contestant) : contestant;
    }

    private Optional<String> known(InputNode node) {
        Optional<String> name = node.text();
        if (name.isPresent()
                && ScriptedModels.named(name.get()).isEmpty()
                && !registry.knows(name.get())
                && !isAgent(name.get())) {
            List<String> names = Stream.of(
                            ScriptedModels.ALL.stream().map(ScriptedContestant::name),
                            registry.list().stream().map(ModelRegistry.Listing::name),
                            agents().keySet().stream())
                    .flatMap(some -> some)
                    .toList();
            node.problem("unknown model '" + name.get() + "'" + Texts.suggest(name.get(), names));
        }
        return name;
    }
}
