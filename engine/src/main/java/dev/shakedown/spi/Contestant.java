package dev.shakedown.spi;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A named model as a sweep sees it: a provider's model with its parameters, or a script. Thread-safe. */
public interface Contestant {
    String name();

    /** Whether its replies are played from a script or a file. Results say so wherever they show it. */
    boolean scripted();

    /** The effective settings as plain JSON values, stored with the sweep. They hold no secret. */
    Map<String, Object> settings();

    /** The task as this contestant meets it. One that brings its own tools has its own environment and solver. */
    default Task adapt(Task task) {
        return task;
    }

    /** The program that works for it in one trial, if it is an agent that runs in the trial's own environment. */
    default Optional<Agent> agent(Trial trial) {
        return Optional.empty();
    }

    /**
     * Installs what it needs, before any model is called.
     *
     * @return versions, by name
     * @throws UserError if that cannot be had
     */
    default Map<String, String> prepare() throws InterruptedException {
        return Map.of();
    }

    /** The name of the model that answers for it. */
    default String modelName() {
        return name();
    }

    /** Whether all that it spends goes through the meter. */
    default boolean metered() {
        return true;
    }

    /** The APIs in which it takes a {@link RelayedCall}, its own first. */
    default List<ModelProtocol> protocols() {
        return List.of();
    }

    /** Those of the model that it plays. */
    default Set<ModelCapability> capabilities() {
        return Set.of();
    }

    /** The model for one trial. It puts every request that it sends, retries included, through the meter. */
    Model play(Trial trial, CallMeter meter);

    /** The model for a question that is part of no trial. Only a provider's model can take one. */
    default Model consult(CallMeter meter) {
        return request -> {
            throw new TrialFault(FailureCause.UNSUPPORTED, "'" + name() + "' answers only within a trial");
        };
    }

    default SolvingStrategy strategy() {
        return SolvingStrategy.DIRECT;
    }

    /** Who does a job for it: itself, unless its strategy gives that to another model. */
    default Contestant inRole(ModelRole role) {
        return this;
    }

    /**
     * The most that one call can cost, in USD.
     *
     * @return empty without a price and an output cap
     */
    default Optional<BigDecimal> ceiling(ModelRequest request) {
        return Optional.of(BigDecimal.ZERO);
    }

    /** The most tokens that a reply may have, if that is known. */
    default Optional<Integer> outputCap() {
        return Optional.empty();
    }

    /** The most tokens that it can read in one request, if that is known. */
    default Optional<Integer> contextWindow() {
        return Optional.empty();
    }

    /**
     * The request with an output cap that brings its {@link #ceiling} down towards this many USD. It is unchanged if it
     * costs no more than that, or if the user chose the cap.
     */
    default ModelRequest within(ModelRequest request, BigDecimal usd) {
        return request;
    }

    /** What the tokens would cost in USD, or empty without a price. */
    default Optional<BigDecimal> price(TokenUsage usage) {
        return Optional.of(BigDecimal.ZERO);
    }

    /** How many trials are worth having under way now. It follows the provider's limit, and is at least 1. */
    default int usefulConcurrency() {
        return Integer.MAX_VALUE;
    }

    /** What keeps its next call from being sent now. */
    default Optional<SweepWait> waiting() {
        return Optional.empty();
    }

    /** Why no further call can succeed in this process: a wrong key or name, or spent quota. */
    default Optional<Failure> stopped() {
        return Optional.empty();
    }
}
