package dev.shakedown.agents;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.UserError;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An agent with its model. The task's own solver gives it the work, through {@link Trial#agent}. */
final class AgentContestant extends ModelOfAgent {
    /** Among the model's stored settings. */
    static final String SETTING = "agent_profile";

    private final AgentProgram program;
    private final Map<String, Object> stored;

    /**
     * @param identity what is stored of the agent, beside its name and its model's
     * @throws UserError if the agent and the model have no API in common
     */
    AgentContestant(AgentProgram program, Contestant model, Map<String, String> identity) {
        super(model, program.model().name());
        program.profile().valuesFor(program.model());
        this.program = program;
        stored = new TreeMap<>(identity);
        stored.putAll(Map.of("name", program.profile().name(), "model", modelName()));
    }

    @Override
    public Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(super.settings());
        settings.put(SETTING, stored);
        return settings;
    }

    @Override
    public Map<String, String> prepare() throws InterruptedException {
        program.sandbox().requireGuests();
        if (program.sandbox().isOff()) {
            throw new UserError("the agent '" + name() + "' runs only in a sandbox; leave out --unsafe-no-sandbox");
        }
        return Map.of(
                "agent " + program.profile().name(), program.files().install().version());
    }

    @Override
    public Task adapt(Task task) {
        return task.with(task.environment().forAgents(), new WithAgentsTurns(task.solver()));
    }

    @Override
    public Optional<Agent> agent(Trial trial) {
        return Optional.of(new TrialAgent(program, trial));
    }

    /** An agent may take all of the sweep's turns, even where a model is asked once. */
    private record WithAgentsTurns(Solver solver) implements Solver {
        @Override
        public Submission solve(Trial trial, Session session) throws InterruptedException {
            return solver.solve(trial, session);
        }

        @Override
        public int mostTurns(int maxIterations, SolvingStrategy strategy) {
            return Math.max(maxIterations, solver.mostTurns(maxIterations, strategy));
        }
    }
}
