package dev.shakedown.engine.model;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A model's {@code strategy} as the configuration has it.
 *
 * @param stages where the name of each other model is written
 */
record StrategySettings(SolvingStrategy strategy, Map<ModelRole, InputNode> stages) {
    private static final Map<String, SolvingStrategy> STRATEGIES = Texts.byLabel(SolvingStrategy.class);
    private static final Map<String, ModelRole> STAGES = Map.of(
            "choose",
            ModelRole.CHOOSER,
            "plan",
            ModelRole.PLANNER,
            "edit",
            ModelRole.SOLVER,
            "review",
            ModelRole.REVIEWER);

    /** @param node a name, or a mapping with {@code type} and the stages */
    static Optional<StrategySettings> read(InputNode node) {
        Map<ModelRole, InputNode> stages = new EnumMap<>(ModelRole.class);
        if (node.isMapping()) {
            node.allow("type", "choose", "plan", "edit", "review");
            STAGES.forEach((stage, role) -> {
                if (node.get(stage).isPresent()) {
                    stages.put(role, node.get(stage));
                }
            });
        }
        Optional<SolvingStrategy> strategy =
                (node.isMapping() ? node.get("type").required() : node).choice("strategy", STRATEGIES);
        if (!stages.isEmpty()
                && strategy.filter(chosen -> chosen != SolvingStrategy.PLANNED).isPresent()) {
            node.problem("only the strategy 'planned' has stages");
        }
        return strategy.map(chosen -> new StrategySettings(chosen, stages));
    }

    /** @param callable whether a name is that of a provider's model */
    void verify(Predicate<String> callable, Collection<String> names) {
        stages.values()
                .forEach(node -> node.text()
                        .filter(callable.negate())
                        .ifPresent(name -> node.problem("a stage needs a provider's model, and '" + name + "' is none"
                                + Texts.suggest(name, names))));
    }

    Contestant contestant(Contestant lead, Function<String, Contestant> named) {
        Map<ModelRole, Contestant> others = new EnumMap<>(ModelRole.class);
        stages.forEach((role, node) -> others.put(role, named.apply(node.text().orElseThrow())));
        return new StrategyContestant(lead, strategy, others);
    }
}
