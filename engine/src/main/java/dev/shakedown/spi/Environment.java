package dev.shakedown.spi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Where a task's trials act. One instance describes the place for all of them, so it is thread-safe. */
public interface Environment {
    /** Nothing to act on: only the answer is graded. */
    Environment NONE = trial -> Session.NONE;

    /** @throws TrialFault when set-up fails; whatever was made by then is removed */
    Session open(Trial trial) throws InterruptedException;

    /**
     * Gets ready, before any model is called. It may be called once for each task that shares the environment.
     *
     * @return versions of the tools that trials will use, by name
     * @throws UserError when something that the task needs cannot be had
     */
    default Map<String, String> prepare() throws InterruptedException {
        return Map.of();
    }

    /** The same place for an agent that works in it, whose program needs room beside the task's own. */
    default Environment forAgents() {
        return this;
    }

    /** Why its trials must be skipped on this machine. Such an environment is neither prepared nor opened. */
    default Optional<String> skipReason() {
        return Optional.empty();
    }

    /** The folder of this machine that trials keep their files in. A sweep stops before its disk is full. */
    default Optional<Path> workFolder() {
        return Optional.empty();
    }

    /** The most turns where the user set no limit, if work here needs another than the usual one. */
    default OptionalInt usualTurns() {
        return OptionalInt.empty();
    }

    /** The capacity that a trial holds from before {@link #open} until its session is closed. */
    default List<ResourcePool.Claim> claims() {
        return List.of();
    }

    /**
     * What {@link Session#observe} returns, so that checks can be verified before a sweep: each top-level name, with
     * its fields if it is an object whose fields are fixed.
     */
    default Map<String, Set<String>> observables() {
        return Map.of();
    }

    /** What {@link Session#inventory} lists. */
    default Set<Inventory.Kind> inventoried() {
        return Set.of();
    }

    /** Whether its sessions are {@link MachineSession}s, which file and command checks need. */
    default boolean offersMachine() {
        return false;
    }

    /** Whether check commands find {@link Task#hidden} at {@code $HIDDEN}. */
    default boolean offersHidden() {
        return false;
    }

    /** Whether {@link Session#observe} reboots what the contestant worked on. */
    default boolean restartsBeforeChecks() {
        return false;
    }

    /** Whether a check may name this {@link MachineSession#instance}. The name may hold placeholders. */
    default boolean offersInstance(String name) {
        return false;
    }
}
