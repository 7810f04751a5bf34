package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.model.script.RecordedAnswers;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import io.vertx.core.Vertx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The providers' models that can be named. It owns their connections and limiters. Thread-safe. */
public final class ModelRegistry implements AutoCloseable {
    private static final List<String> SCRIPTED_MODELS = List.of("oracle", "noop", "sloppy");

    private static final Logger LOG = LoggerFactory.getLogger(ModelRegistry.class);
    private static final Period NOTICE = Period.ofDays(60);

    /** A configured model, or one with a short name. */
    public record Listing(
            String name,
            String provider,
            String id,
            @Nullable TokenPrice price) {}

    private final Map<String, ModelProvider> providers = new LinkedHashMap<>();
    private final Map<String, ModelSpec> models = new LinkedHashMap<>();
    private final Map<String, StrategySettings> strategies = new HashMap<>();
    private final Map<String, Path> recordings = new LinkedHashMap<>();
    private final Map<String, String> shortNames = new TreeMap<>();
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Map<String, InputNode> entries = new HashMap<>();
    private final ModelVariants variants;
    private final HostMachine host;
    private final ModelClients clients;

    private ModelRegistry(HostMachine host, ModelClients clients, ModelVariants variants) {
        this.variants = variants;
        this.host = host;
        this.clients = clients;
    }

    /** Reads parts of the configuration, any of which may be absent. It needs no key and no Vert.x. */
    public static ModelRegistry read(
            InputNode providers,
            InputNode models,
            InputNode variants,
            InputNode shortNames,
            HostMachine host,
            Secrets secrets,
            Supplier<Vertx> vertx) {
        ModelRegistry registry =
                new ModelRegistry(host, new ModelClients(host, secrets, vertx), ModelVariants.read(variants));
        providers.entries().forEach(registry::readProvider);
        shortNames.entries().forEach(registry::readShortName);
        models.entries().forEach(registry::readModel);
        registry.strategies
                .values()
                .forEach(strategy -> strategy.verify(registry::isCallable, registry.models.keySet()));
        return registry;
    }

    /** The credentials that the configuration spells out, in addresses and headers. */
    public List<String> writtenSecrets() {
        Secrets secrets = new Secrets();
        providers.values().forEach(provider -> provider.addWrittenSecrets(host, secrets));
        return secrets.all();
    }

    /** A provider with a preset's name adds to the preset, unless it has its own URL: a key never follows to that. */
    private void readProvider(String name, InputNode node) {
        if (name.contains("/")) {
            node.problem("a provider's name cannot hold a slash");
        }
        InputNode effective = ProviderPreset.named(name)
                .filter(preset -> !node.get("base_url").isPresent())
                .map(preset -> node.over(node.like(preset.settings(host))))
                .orElse(node);
        providers.put(name, ModelProvider.read(name, effective));
    }

    private void readShortName(String name, InputNode node) {
        String meaning = node.text().orElse("");
        if (meaning.matches("[^/]+/.+")) {
            shortNames.put(name, meaning);
        } else {
            node.problem("a short name must stand for PROVIDER/MODEL-ID");
        }
    }

    private void readModel(String name, InputNode node) {
        if (SCRIPTED_MODELS.contains(name)) {
            node.problem("'" + name + "' is a scripted baseline; give this model another name");
        } else if (name.isBlank() || name.contains(",")) {
            node.problem("a model's name cannot be blank or hold a comma");
        }
        if (node.get(RecordedAnswers.KEY).isPresent()) {
            node.allow(RecordedAnswers.KEY)
                    .get(RecordedAnswers.KEY)
                    .text()
                    .ifPresent(path -> recordings.put(name, locate(path, node)));
            return;
        }
        node.allow(
                "provider",
                "id",
                "api",
                "price",
                "output_cap",
                "context_window",
                "params",
                "vision",
                "embeddings",
                "transcription",
                "strategy",
                RecordedAnswers.KEY);
        StrategySettings.read(node.get("strategy")).ifPresent(strategy -> strategies.put(name, strategy));
        InputNode wanted = node.get("provider").required();
        String providerName = wanted.text().orElse("");
        ModelProvider provider = providers.get(providerName);
        if (provider == null) {
            Optional<ProviderPreset> preset = ProviderPreset.named(providerName);
            if (preset.isEmpty() && wanted.isPresent()) {
                wanted.problem(
                        "unknown provider '" + providerName + "'" + Texts.suggest(providerName, providerNames()));
            }
            // A stand-in lets the rest of the model be checked.
            Map<String, Object> settings =
                    preset.map(known -> known.settings(host)).orElse(Map.of("base_url", BaseUrl.UNUSABLE.toString()));
            provider = ModelProvider.read(providerName, wanted.like(settings));
        }
        entries.put(name, node);
        models.put(name, ModelSpec.read(name, provider, node));
    }

    /** Beside the configuration if it is there, and else from the working folder. */
    private Path locate(String path, InputNode written) {
        Path beside = host.workingFolder().resolve(written.file()).resolveSibling(path);
        return (Files.exists(beside) ? beside : host.workingFolder().resolve(path))
                .toAbsolutePath()
                .normalize();
    }

    /** The file of each model whose answers are recorded. */
    public Map<String, Path> recordings() {
        return Collections.unmodifiableMap(recordings);
    }

    /**
     * Restores models on connections of their own, under limits that hold for other processes' calls too.
     *
     * @param ownProviders whether the configured providers stand in for stored ones of the same name
     */
    public ModelRegistry sharing(SharedLimit.Source quotas, boolean ownProviders) {
        return ownProviders ? on(clients.sharing(quotas)) : new ModelRegistry(host, clients.sharing(quotas), variants);
    }

    /** The same models for a process that has workers call them, and so need not have their keys. */
    public ModelRegistry keyless() {
        return on(clients.keyless());
    }

    private ModelRegistry on(ModelClients others) {
        ModelRegistry copy = new ModelRegistry(host, others, variants);
        copy.entries.putAll(entries);
        copy.providers.putAll(providers);
        copy.models.putAll(models);
        copy.shortNames.putAll(shortNames);
        copy.strategies.putAll(strategies);
        copy.recordings.putAll(recordings);
        return copy;
    }

    public List<Listing> list() {
        return Stream.concat(
                        models.values().stream()
                                .map(spec ->
                                        new Listing(spec.name(), spec.provider().name(), spec.id(), spec.price())),
                        shortNames.keySet().stream()
                                .filter(name -> !models.containsKey(name))
                                .map(name -> new Listing(name, halves(name)[0], halves(name)[1], null)))
                .toList();
    }

    /** Whether the name is a configured or a short one, or {@code provider/model-id} with a known provider. */
    public boolean knows(String name) {
        return recordings.containsKey(name) || isCallable(name);
    }

    public ModelVariants variants() {
        return variants;
    }

    /** The model that a name stands for, or of which it is a variant. */
    public String baseOf(String name) {
        return models.containsKey(name) ? name : variants.baseOf(name);
    }

    /** Whether it names a provider's model, or a variant of one. */
    public boolean isCallable(String name) {
        String[] halves = halves(baseOf(name));
        return models.containsKey(baseOf(name))
                || (halves.length == 2
                        && !halves[1].isBlank()
                        && providerNames().contains(halves[0]));
    }

    /** @throws UserError if the name is unknown, or the provider's key is not set */
    public Contestant contestant(String name) {
        return contestant(name, Set.of());
    }

    /** @param others names of other contestants, which are suggested too if this one is unknown */
    public Contestant contestant(String name, Set<String> others) {
        if (!knows(name)) {
            throw unknown(name, others);
        }
        Path recorded = recordings.get(name);
        if (recorded != null) {
            return RecordedAnswers.read(name, recorded);
        }
        StrategySettings strategy = strategies.get(baseOf(name));
        return strategy == null ? remote(name) : strategy.contestant(remote(name), this::remote);
    }

    /**
     * A model under the name of the agent that calls it. What stops one of the two then leaves the other running.
     *
     * @throws UserError unless it is a provider's model, whose key is set
     */
    public Contestant behind(String agentName, String model) {
        if (SCRIPTED_MODELS.contains(model) || recordings.containsKey(model)) {
            throw new UserError("'" + agentName + "' needs a provider's model, and '" + model + "' is scripted");
        }
        if (!knows(model)) {
            throw unknown(model, Set.of());
        }
        return open(spec(model).named(agentName));
    }

    private Contestant remote(String name) {
        return open(spec(name));
    }

    private ModelSpec spec(String name) {
        ModelSpec spec = baseOf(name).equals(name) ? models.get(name) : variant(name);
        if (spec == null) {
            String[] halves = halves(name);
            ModelProvider provider = provider(halves[0]);
            spec = ModelSpec.read(name, provider, InputNode.of(name, Map.of("id", halves[1]), new InputProblems()));
        }
        return spec;
    }

    private ModelProvider provider(String name) {
        return Optional.ofNullable(providers.get(name))
                .orElseGet(() -> ProviderPreset.named(name).orElseThrow().provider(host));
    }

    private ModelSpec variant(String name) {
        String base = baseOf(name);
        InputProblems problems = new InputProblems();
        ModelSpec declared = models.get(base);
        InputNode entry = declared == null
                ? InputNode.of(name, Map.of("id", halves(base)[1]), problems)
                : requireNonNull(entries.get(base));
        ModelSpec spec = ModelSpec.read(
                name,
                declared == null ? provider(halves(base)[0]) : declared.provider(),
                variants.applyTo(entry, name, problems));
        problems.throwIfAny();
        return spec;
    }

    /** A date of retirement is only a warning, since a gateway may go on serving the model. */
    private Contestant open(ModelSpec spec) {
        Contestant contestant = new RemoteContestant(spec, clients);
        LocalDate retires = spec.facts().retires();
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        if (retires != null && retires.isBefore(today.plus(NOTICE)) && warned.add(spec.name())) {
            LOG.warn(
                    "'{}' {} on {}; choose a newer model",
                    spec.id(),
                    retires.isAfter(today) ? "will be retired" : "was retired",
                    retires);
        }
        return contestant;
    }

    /**
     * A model of an earlier sweep. What it is asked comes from its stored settings, and how it is reached from today's
     * configuration, if that still has the provider.
     *
     * @param settings from {@link Contestant#settings}
     * @throws UserError if the provider's key is not set, or the provider is gone and had secrets of its own
     */
    public Contestant restore(String name, Map<String, Object> settings) {
        InputProblems problems = new InputProblems();
        InputNode stored = InputNode.of("the stored settings of '" + name + "'", settings, problems);
        return stored.get(RecordedAnswers.KEY).isPresent()
                ? RecordedAnswers.restore(name, stored)
                : StrategyContestant.restore(
                        remote(name, stored, problems), stored, (other, node) -> remote(other, node, problems));
    }

    private Contestant remote(String name, InputNode stored, InputProblems problems) {
        String providerName = stored.get("provider").required().text().orElse("");
        ModelProvider provider = Optional.ofNullable(providers.get(providerName))
                .or(() -> ProviderPreset.named(providerName)
                        .filter(preset -> preset.isRedirected(host))
                        .map(preset -> preset.provider(host)))
                .orElseGet(() -> storedProvider(providerName, stored));
        if (clients.areShared()) {
            // A worker's own configuration may lower the sweep's limits, but not lift them.
            provider = provider.within(
                    ModelProvider.read(providerName, stored.get("connection")).limits());
        }
        ModelSpec spec = ModelSpec.read(name, provider, stored);
        problems.throwIfAny();
        return open(spec);
    }

    private static ModelProvider storedProvider(String name, InputNode stored) {
        List<String> withheld = stored.get("withheld").texts();
        if (!withheld.isEmpty()) {
            throw new UserError("the provider '" + name + "' is no longer configured, and the sweep did not store "
                    + String.join(" or ", withheld) + "; configure it again, or name the file with --config");
        }
        ModelProvider provider = ModelProvider.read(name, stored.get("connection"));
        return provider.with(provider.limits(), provider.retryPolicy().renewed());
    }

    /**
     * Looks up the price and output cap of an OpenRouter model that lacks them. Any other contestant comes back unchanged, as does one
     * for which OpenRouter lists no fixed price.
     *
     * @throws UserError if OpenRouter cannot be asked
     */
    public Contestant priced(Contestant contestant) throws InterruptedException {
        if (contestant instanceof StrategyContestant staged) {
            Map<ModelRole, Contestant> others = new EnumMap<>(ModelRole.class);
            for (Map.Entry<ModelRole, Contestant> other : staged.others().entrySet()) {
                others.put(other.getKey(), priced(other.getValue()));
            }
            return new StrategyContestant(priced(staged.lead()), staged.strategy(), others);
        }
        return contestant instanceof RemoteContestant remote ? remote.priced() : contestant;
    }

    /** Whether the configuration itself names this model of a provider. */
    public boolean isDeclared(String name) {
        return models.containsKey(name);
    }

    /** Gives models that were stopped another chance, in the contestants made from now on. A service outlives an outage. */
    public void revive() {
        clients.forgetStopped();
    }

    @Override
    public void close() {
        clients.close();
    }

    private String[] halves(String name) {
        return shortNames.getOrDefault(name, name).split("/", 2);
    }

    private Set<String> providerNames() {
        Set<String> names = new TreeSet<>(providers.keySet());
        ProviderPreset.ALL.forEach(preset -> names.add(preset.name()));
        return names;
    }

    private UserError unknown(String name, Set<String> others) {
        String[] halves = name.split("/", 2);
        List<String> near = new ArrayList<>(models.keySet());
        near.addAll(recordings.keySet());
        near.addAll(others);
        near.addAll(SCRIPTED_MODELS);
        near.addAll(shortNames.keySet());
        if (halves.length == 2 && !halves[1].isBlank()) {
            providerNames().forEach(provider -> near.add(provider + "/" + halves[1]));
        }
        return new UserError("unknown model '" + name + "'" + Texts.suggest(name, near)
                + "\nName a model of the configuration, or PROVIDER/MODEL-ID with one of "
                + String.join(", ", providerNames())
                + ". The scripted baselines " + String.join(", ", SCRIPTED_MODELS) + " are always there.");
    }
}
