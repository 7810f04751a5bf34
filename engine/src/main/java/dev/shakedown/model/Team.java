package dev.shakedown.model;

import dev.shakedown.core.Capability;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Meter;
import dev.shakedown.core.Model;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Strategy;
import dev.shakedown.core.Trial;
import dev.shakedown.core.Usage;
import dev.shakedown.input.Node;
import dev.shakedown.support.Texts;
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
record Team(Contestant lead, Strategy strategy, Map<Role, Contestant> others) implements Contestant {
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
    static Contestant restore(Contestant lead, Node stored, BiFunction<String, Node, Contestant> restore) {
        Map<Role, Contestant> others = new EnumMap<>(Role.class);
        stored.get("roles")
                .entries()
                .forEach((role, other) -> others.put(
                        Texts.constant(Role.class, role),
                        restore.apply(other.get("name").text().orElse(role), other.get("settings"))));
        return stored.get("strategy")
                .text()
                .<Contestant>map(label -> new Team(lead, Texts.constant(Strategy.class, label), others))
                .orElse(lead);
    }

    @Override
    public Contestant inRole(Role role) {
        return others.getOrDefault(role, lead);
    }

    @Override
    public Set<Capability> capabilities() {
        return lead.capabilities();
    }

    @Override
    public Model play(Trial trial, Meter meter) {
        return lead.play(trial, meter);
    }

    @Override
    public Optional<BigDecimal> ceiling(Request request) {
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
    public Request within(Request request, BigDecimal usd) {
        return lead.within(request, usd);
    }

    /** Only estimates ask the team; each call is priced by the member that makes it. */
    @Override
    public Optional<BigDecimal> price(Usage usage) {
        return dearest(member -> member.price(usage));
    }

    @Override
    public int appetite() {
        return members().mapToInt(Contestant::appetite).min().orElseThrow();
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
