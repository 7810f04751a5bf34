package dev.shakedown.ui.opsagent;

import dev.shakedown.runtime.workspace.ScratchRecords;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A request to the agent, in the shape that solvers and sandboxes know. No sweep stands behind it, so nothing is stored. */
public final class RequestTrial implements Trial {
    private static final int MOST_TURNS = 25;

    private final String prompt;
    private final long seniority;
    private final Contestant contestant;
    private final ScratchRecords records;
    private final RememberedReplies replies;
    private @Nullable Model model;

    public RequestTrial(
            String prompt, long seniority, Contestant contestant, ScratchRecords records, RememberedReplies replies) {
        this.prompt = prompt;
        this.seniority = seniority;
        this.contestant = contestant;
        this.records = records;
        this.replies = replies;
    }

    @Override
    public Task task() {
        throw new TrialFault(
                FailureCause.UNSUPPORTED, "'" + contestant.name() + "' can only play the tasks of a suite");
    }

    @Override
    public int repeat() {
        return 1;
    }

    @Override
    public long seniority() {
        return seniority;
    }

    @Override
    public String prompt() {
        return prompt;
    }

    @Override
    public Map<String, Object> variables() {
        return Map.of();
    }

    @Override
    public RandomGenerator random(String purpose) {
        return new Random(Objects.hash(prompt, purpose));
    }

    @Override
    public int maxIterations() {
        return MOST_TURNS;
    }

    @Override
    public Model model(ModelRole role) {
        if (model == null) {
            model = replies.around(contestant.play(this, CallMeter.NONE));
        }
        return model;
    }

    @Override
    public void attach(String name, String text) {}

    @Override
    public void attach(String name, MessagePart.Image image) {}

    @Override
    public Lease lease(String kind, String handle) {
        return records.take(kind, handle);
    }
}
