package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.agents.gateway.ModelGateway;
import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Posts the prompt to an outside agent, once. Its response is the answer. */
final class EndpointSolver implements Solver {
    private static final int LONGEST_ANSWER = 16_000;

    /** The call goes through the trial's model, so that it is in the transcript and is timed. */
    private final Map<Trial, Model> models = new ConcurrentHashMap<>();

    private final boolean metered;

    /** @param metered whether the agent calls its model through the gateway */
    EndpointSolver(boolean metered) {
        this.metered = metered;
    }

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        AgentSession agent = (AgentSession) session;
        Optional<ModelGateway> gateway = agent.gateway();
        if (gateway.isPresent()) {
            return solveThrough(gateway.get(), agent, trial);
        }
        AgentCall call = new AgentCall(agent);
        models.put(trial, call);
        try {
            ModelReply reply =
                    trial.model(ModelRole.SOLVER).reply(ModelRequest.of(Message.user(agent.localize(trial.prompt()))));
            String answer = reply.message().text();
            return new Submission(answer, 0, null, Map.of(), failure(call.status, answer, agent.options()));
        } catch (TrialFault fault) {
            return new Submission("", 0, null, Map.of(), fault.modelFailureOrRethrow());
        } finally {
            models.remove(trial);
        }
    }

    /** The agent's calls are the transcript, and what became of them goes before what it answered. */
    private static Submission solveThrough(ModelGateway gateway, AgentSession agent, Trial trial)
            throws InterruptedException {
        String answer = "";
        Failure failure;
        try {
            AgentClient.Response response = agent.post(agent.localize(trial.prompt()));
            answer = Texts.abridge(response.text(), LONGEST_ANSWER);
            failure = failure(response.status(), answer, agent.options());
        } catch (TrialFault fault) {
            failure = fault.modelFailureOrRethrow();
        }
        return new Submission(
                answer,
                0,
                null,
                Map.of(),
                gateway.finish().ownFailure(failure != null).orElse(failure));
    }

    @Override
    public int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return metered ? maxIterations : 1;
    }

    Model modelOf(Trial trial) {
        Model model = models.get(trial);
        if (model == null) {
            throw new TrialFault(
                    FailureCause.MISCONFIGURED, "an outside agent takes tasks, and cannot stand in for a model");
        }
        return model;
    }

    private static @Nullable Failure failure(int status, String body, DataOpsOptions options) {
        if (status == 200 || (status == 400 && options.refusable())) {
            return null;
        }
        return new Failure(
                status == 400 ? FailureCause.REFUSAL : FailureCause.NO_ANSWER,
                "the agent answered " + status + ": " + Texts.abridge(body, 300));
    }

    private static final class AgentCall implements Model {
        private final AgentSession agent;
        private int status;

        AgentCall(AgentSession agent) {
            this.agent = agent;
        }

        @Override
        public ModelReply reply(ModelRequest request) throws InterruptedException {
            long start = System.nanoTime();
            AgentClient.Response response =
                    agent.post(request.messages().getLast().text());
            status = response.status();
            return new ModelReply(
                    Message.assistant(Texts.abridge(response.text(), LONGEST_ANSWER)),
                    ModelReply.Finish.COMPLETE,
                    TokenUsage.NONE,
                    null,
                    Duration.ofNanos(System.nanoTime() - start),
                    "");
        }
    }
}
