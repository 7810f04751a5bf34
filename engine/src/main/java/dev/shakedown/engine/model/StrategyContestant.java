package dev.shakedown.engine.model;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A provider's model with a strategy, and the other models that take stages of it.
 *
 * @param lead takes every stage that is given to no other
 */
record StrategyContestant(Contestant lead, SolvingStrategy strategy, Map<ModelRole, Contestant> others)
        implements Contestant {
    @Override
    public String name() {
        return lead.name();
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> stages = new TreeMap<>();
        others.forEach((role, other) ->
                stages.put(Texts.label(role), Map.of("name", other.name(), "settings", other.settings())));
        Map<String, Object> settings = new LinkedHashMap<>(lead.settings());
        settings.put("strategy", Texts.label(strategy));
        settings.put("roles", stages);
        return settings;
    }

    /** The reverse of {@link #settings}. */
    static Contestant restore(Contestant lead, InputNode stored, BiFunction<String, InputNode, Contestant> restore) {
        Map<ModelRole, Contestant> others = new EnumMap<>(ModelRole.class);
        stored.get("roles")
                .entries()
                .forEach((role, other) -> others.put(
                        Texts.constant(ModelRole.class, role),
                        restore.apply(other.get("name").text().orElse(role), other.get("settings"))));
        return stored.get("strategy")
                .text()
                .<Contestant>map(
                        label -> new StrategyContestant(lead, Texts.constant(SolvingStrategy.class, label), others))
                .orElse(lead);
    }

    @Override
    public Contestant inRole(ModelRole role) {
        return others.getOrDefault(role, lead);
    }

    @Override
    public Set<ModelCapability> capabilities() {
        return lead.capabilities();
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        return lead.play(trial, meter);
    }

    @Override
    public Optional<BigDecimal> ceiling(ModelRequest request) {
        return dearest(member -> member.ceiling(request));
    }

    @Override
    public Optional<Integer> outputCap() {
        return lead.outputCap();
    }

    @Override
    public Optional<Integer> contextWindow() {
        return lead.contextWindow();
    }

    @Override
    public ModelRequest within(ModelRequest request, BigDecimal usd) {
        return lead.within(request, usd);
    }

    /** Only estimates ask all members; each call is priced by the member that makes it. */
    @Override
    public Optional<BigDecimal> price(TokenUsage usage) {
        return dearest(member -> member.price(usage));
    }

    @Override
    public int usefulConcurrency() {
        return members().mapToInt(Contestant::usefulConcurrency).min().orElseThrow();
    }

    @Override
    public Optional<Failure> stopped() {
        return members().flatMap(member -> member.stopped().stream()).findFirst();
    }

    private Optional<BigDecimal> dearest(Function<Contestant, Optional<BigDecimal>> cost) {
        return members()
                .map(cost)
                .reduce((one, other) -> one.flatMap(amount -> other.map(amount::max)))
                .orElseThrow();
    }

    private Stream<Contestant> members() {
        return Stream.concat(Stream.of(lead), others.values().stream());
    }
}
