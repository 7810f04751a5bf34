package dev.shakedown.plugin;

import dev.shakedown.spi.Contestant;
import java.util.Map;

/** Gives an agent its model. That bears the agent's name, and shares only its provider's limits with the bare model. */
public interface ModelLookup {
    /** @throws UserError unless the model is a provider's, and can be called */
    Contestant named(String model, String agentName) throws InterruptedException;

    /** @param settings hold the model's own */
    Contestant restore(String agentName, Map<String, Object> settings) throws InterruptedException;
}
