package dev.shakedown.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One task, one model, one repeat, as its solver and environment see it. Used from the trial's own thread. */
public interface Trial {
    Task task();

    /** Counts from 1. */
    int repeat();

    /** Trials admitted earlier have lower numbers, and go first where a {@link ResourcePool} is contended. */
    long seniority();

    /** Which of the task's wordings this trial has, with its placeholders. It is the same for every model. */
    default String wording() {
        return task().prompt();
    }

    /** The task's prompt with its values filled in, and its hints if the sweep gives them. */
    String prompt();

    /** The seeded values of the task and of the tasks that it needs. They are the same for every model. */
    Map<String, Object> variables();

    /** A generator that depends only on the sweep's seed, the task, the repeat and the purpose. */
    RandomGenerator random(String purpose);

    /** The most turns that a solver may give the model. */
    int maxIterations();

    /**
     * False in a sweep that began when each command had a new shell. Its stored replies rest on that, and its trials
     * must stay comparable.
     */
    default boolean hasLastingShell() {
        return true;
    }

    /** The contestant's. A solver with only one way of working passes it over. */
    default SolvingStrategy strategy() {
        return SolvingStrategy.DIRECT;
    }

    /** Present if the contestant is an agent. A solver gives the work to it, and asks no model. */
    default Optional<Agent> agent() {
        return Optional.empty();
    }

    /** What a guest in which the contestant works must show from its start. */
    default List<HostMount> mounts() throws InterruptedException {
        Optional<Agent> agent = agent();
        return agent.isPresent() ? agent.get().mounts() : List.of();
    }

    /** Those of the task's servers, which start when they are first asked for and end before the session does. */
    default ServedTools servedTools(Session session) throws InterruptedException {
        return ServedTools.NONE;
    }

    /** Checks see it once a solver has asked for it. */
    default ToolCallLog toolCalls() {
        return new ToolCallLog();
    }

    /** Whatever passes through the model goes into the trial's transcript. {@link RelayedCall}s may overlap in it. */
    Model model(ModelRole role);

    /** The most tokens that the sweep's judge can read in one request, if that is known. */
    default Optional<Integer> judgeContextWindow() {
        return Optional.empty();
    }

    /** Keeps a text with the trial, such as {@code turn-2/plan.log}. */
    void attach(String name, String text);

    /** Keeps an image with the trial. No model sees it. */
    void attach(String name, MessagePart.Image image);

    /**
     * Records an outside resource, so that another process can remove it if this one dies. Call it before creating the
     * resource, and close the lease after removing it.
     */
    Lease lease(String kind, String handle) throws InterruptedException;

    @FunctionalInterface
    interface Lease extends AutoCloseable {
        @Override
        void close();
    }
}
