package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sweep's tasks and contestants, each at its stored position, ready to run. */
public record SweepPlan(
        List<Task> tasks,
        List<Contestant> contestants,
        @Nullable Contestant judge,
        SweepSettings settings) {
    /** Trials are numbered with an {@code int}, and each costs a bit of memory. */
    private static final long MOST_TRIALS = 1_000_000_000;

    /** Stands in for what a judge reads beside the prompt: its instructions, the standard and a long answer. */
    private static final String TO_JUDGE = " ".repeat(10_000);

    /** The output that is set aside for each later turn of a model with no cap of the user's. */
    private static final int USUAL_TURN_TOKENS = 2_000;

    private static final ModelRequest SHORTEST = ModelRequest.of(Message.user(""));

    /** @throws UserError if it is too large, or has a budget that cannot be kept */
    public SweepPlan {
        if ((double) tasks.size() * contestants.size() * settings.repeats() > MOST_TRIALS) {
            throw new UserError("a sweep can have at most " + Texts.count(MOST_TRIALS, "trial") + "; lower --repeats");
        }
        if (settings.budget() != null) {
            List<String> problems = Stream.concat(contestants.stream(), Stream.ofNullable(judge))
                    .filter(contestant -> contestant.ceiling(SHORTEST).isEmpty())
                    .map(SweepPlan::missingPriceAdvice)
                    .distinct()
                    .toList();
            if (!problems.isEmpty()) {
                throw new UserError(
                        "--budget must know the most that a call can cost:\n  " + String.join("\n  ", problems));
            }
        }
    }

    /** The contestants and the judge. */
    List<Contestant> everyModel() {
        return Stream.concat(contestants.stream(), Stream.ofNullable(judge))
                .distinct()
                .toList();
    }

    public long trials() {
        return (long) tasks.size() * contestants.size() * settings.repeats();
    }

    /**
     * Readies every environment that can run here.
     *
     * @return the versions of the tools that they will use
     */
    public static Map<String, String> prepare(List<Task> tasks) throws InterruptedException {
        Map<String, String> tools = new TreeMap<>();
        Set<Environment> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Task task : tasks) {
            Environment environment = task.environment();
            if (seen.add(environment) && environment.skipReason().isEmpty()) {
                tools.putAll(environment.prepare());
            }
            for (ToolServer server : task.toolServers()) {
                server.prepare();
            }
        }
        return tools;
    }

    /** Stands in for a trial's first request before its solver has written it. */
    static ModelRequest opening(Task task) {
        StringBuilder text = new StringBuilder(task.prompt());
        for (Task source = task; source != null; source = source.needs()) {
            source.files().entries().values().forEach(file -> text.append(file.text()));
        }
        return ModelRequest.of(Message.user(text.toString()));
    }

    /** Only for a sweep with a budget. */
    SweepBudget.Need need(TrialAssignment assignment) {
        return need(assignment.task(), assignment.contestant());
    }

    SweepBudget.Need need(Task task, Contestant contestant) {
        ModelRequest opening = opening(task);
        return new SweepBudget.Need(
                leastCeiling(contestant, opening).orElseThrow(),
                contestant.ceiling(opening.cappedAt(USUAL_TURN_TOKENS)).orElseThrow(),
                contestant.adapt(task).solver().mostTurns(settings.rules().turnsFor(task), contestant.strategy()),
                judging(task, SweepPlan::leastCeiling).orElseThrow());
    }

    private static Optional<BigDecimal> leastCeiling(Contestant contestant, ModelRequest request) {
        return contestant.ceiling(contestant.within(request, BigDecimal.ZERO));
    }

    TrialAssignment assign(TrialKey key, long seniority) {
        return new TrialAssignment(key, tasks.get(key.task()), contestants.get(key.model()), seniority);
    }

    /** What a trial's calls to the judge cost, given the cost of one. Empty if that is unknown. */
    Optional<BigDecimal> judging(Task task, BiFunction<Contestant, ModelRequest, Optional<BigDecimal>> cost) {
        if (judge == null || task.judgeCalls() == 0) {
            return Optional.of(BigDecimal.ZERO);
        }
        return cost.apply(judge, ModelRequest.of(Message.user(task.prompt() + TO_JUDGE)))
                .map(BigDecimal.valueOf(task.judgeCalls())::multiply);
    }

    private static String missingPriceAdvice(Contestant contestant) {
        if (!contestant.metered()) {
            return "the agent '" + contestant.name()
                    + "' calls a model by itself, which no budget can limit: give it a 'command' and a 'model', or leave it out";
        }
        return contestant.price(TokenUsage.NONE).isEmpty()
                ? "model '" + contestant.modelName()
                        + "' needs a price and an output cap: in the configuration, give it price: {input: ..., output: ...} in USD per million tokens, and params: {max_tokens: ...}"
                : "model '" + contestant.modelName()
                        + "' needs an output cap: in the configuration, give it params: {max_tokens: ...}";
    }
}
