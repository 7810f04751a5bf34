package dev.shakedown.agents;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A contestant whose calls are an agent's. It is paced, priced and stopped as its model is. */
public abstract class ModelOfAgent implements Contestant {
    /** Stands in for the instructions and tools that an agent adds to a prompt. The known ones send up to 90 kB. */
    private static final Message AGENTS_OWN = Message.system(" ".repeat(100_000));

    private final Contestant model;
    private final String modelName;

    /** @param model bears the agent's name */
    protected ModelOfAgent(Contestant model, String modelName) {
        this.model = model;
        this.modelName = modelName;
    }

    @Override
    public String name() {
        return model.name();
    }

    @Override
    public String modelName() {
        return modelName;
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        return model.settings();
    }

    /** A solver that knows nothing of agents would have the bare model work under the agent's name. */
    @Override
    public Model play(Trial trial, CallMeter meter) {
        Model played = model.play(trial, meter);
        return played.replyingThrough(request -> {
            if (request.relayed() == null && request.auxiliary() == null) {
                throw new TrialFault(
                        FailureCause.UNSUPPORTED, "the task's solver has no way to give its work to an agent");
            }
            return played.reply(request);
        });
    }

    /** A request that no agent wrote is one that a budget plans with. */
    @Override
    public Optional<BigDecimal> ceiling(ModelRequest request) {
        if (request.relayed() != null || request.auxiliary() != null) {
            return model.ceiling(request);
        }
        List<Message> messages = Stream.concat(Stream.of(AGENTS_OWN), request.messages().stream())
                .toList();
        return model.ceiling(new ModelRequest(messages, request.tools(), null, request.outputCap()));
    }

    @Override
    public Optional<Integer> outputCap() {
        return model.outputCap();
    }

    @Override
    public Optional<BigDecimal> price(TokenUsage usage) {
        return model.price(usage);
    }

    @Override
    public int usefulConcurrency() {
        return model.usefulConcurrency();
    }

    @Override
    public Optional<SweepWait> waiting() {
        return model.waiting();
    }

    @Override
    public Optional<Failure> stopped() {
        return model.stopped();
    }
}
