package dev.shakedown.plugin;

import dev.shakedown.spi.Contestant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Contestants that the configuration names, and that are no provider's models. */
public interface ContestantSource {
    /** Each one's program or address, by its name. */
    Map<String, String> list();

    /** Those that need no configuration, and are named with a model. */
    default List<String> unlisted() {
        return List.of();
    }

    /** Whether the name is meant for it, listed or not. */
    boolean knows(String name);

    /** @throws UserError if it has one of that name, which cannot run */
    Optional<Contestant> named(String name, ModelLookup models) throws InterruptedException;

    /**
     * A contestant of an earlier sweep.
     *
     * @return empty if the stored settings are not of its kind
     */
    Optional<Contestant> restore(String name, Map<String, Object> settings, ModelLookup models)
            throws InterruptedException;
}
