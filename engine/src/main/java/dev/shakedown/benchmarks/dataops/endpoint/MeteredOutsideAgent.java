package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.ModelOfAgent;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import java.util.LinkedHashMap;
import java.util.Map;

/** An outside agent that is started with the model gateway as its way to a model. */
final class MeteredOutsideAgent extends ModelOfAgent {
    /** Among the stored settings, the name of its model. */
    static final String MODEL = "agent_model";

    private final OutsideAgent agent;

    MeteredOutsideAgent(OutsideAgent agent, Contestant model, String modelName) {
        super(model, modelName);
        this.agent = agent;
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(super.settings());
        settings.putAll(agent.settings());
        settings.put(MODEL, modelName());
        return settings;
    }

    @Override
    public Task adapt(Task task) {
        return agent.adapt(task);
    }

    @Override
    public int usefulConcurrency() {
        return Math.min(super.usefulConcurrency(), agent.usefulConcurrency());
    }
}
