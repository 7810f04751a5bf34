package dev.shakedown.agents;

import dev.shakedown.plugin.ContestantSource;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.function.Predicate;

/** Agents that run in a trial's own sandbox, container or instance, and reach a model only through the gateway. */
public final class AgentsPlugin implements Plugin {
    public static final String SECTION = "agents";

    private final PluginContext context;

    public AgentsPlugin(PluginContext context) {
        this.context = context;
    }

    /** Whether an entry of the section is for this plug-in. Another may take the rest. */
    public static boolean describes(InputNode entry) {
        return entry.get("run").isPresent();
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public List<ContestantSource> contestants(Predicate<String> taken) {
        return List.of(new AgentCatalog(context, taken));
    }
}
