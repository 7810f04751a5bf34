package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.CallFailure.Remedy;
import dev.shakedown.engine.model.http.HttpCall;
import dev.shakedown.engine.model.limit.CallPermit;
import dev.shakedown.engine.model.wire.DecodedResponse;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Measurements;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.SweepHold;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One trial's calls to one model. This is the only layer that retries. */
final class RetryingModel implements Model {
    private static final int BYTES_PER_TOKEN = 4;

    /** Tells a provider that is down from one that fails on certain prompts. */
    private static final ModelRequest TEST_QUESTION = ModelRequest.of(Message.user("Reply with the word OK."));

    private final ModelSpec spec;
    private final ModelClient client;
    private final ModelHealth health;
    private final CallMeter meter;
    private final @Nullable SweepHold sweepHold;
    private final long seniority;
    private TruncatedPromptDetector.@Nullable Reading previous;

    RetryingModel(ModelSpec spec, ModelClient client, CallMeter meter, long seniority) {
        this.spec = spec;
        this.client = client;
        this.health = client.health;
        this.meter = meter;
        this.sweepHold = meter.sweepHold().orElse(null);
        this.seniority = seniority;
    }

    /** All of its time but the reply's own counts as {@linkplain ResourcePool#queued queueing}. */
    @Override
    public ModelReply reply(ModelRequest request) throws InterruptedException {
        long start = System.nanoTime();
        Duration queued = ResourcePool.queued();
        long callNumber = health.begin();
        try {
            ModelReply reply = retry(request, callNumber);
            Duration counted = ResourcePool.queued().minus(queued).plus(reply.latency());
            ResourcePool.addQueued(Duration.ofNanos(Math.max(0, System.nanoTime() - start - counted.toNanos())));
            return reply;
        } catch (TrialFault fault) {
            Failure failure = fault.failure();
            if (sweepHold != null
                    && ModelHealth.passesInTime(failure)
                    && health.stopped().filter(ModelHealth::passesInTime).isPresent()) {
                throw new TrialAbandoned(TrialAbandoned.Reason.PROVIDER_AWAY, failure.reason());
            }
            throw fault;
        } finally {
            health.end(callNumber);
        }
    }

    private ModelReply retry(ModelRequest request, long callNumber) throws InterruptedException {
        HttpCall call = client.encode(request);
        RetryCounter retries = new RetryCounter(spec.provider().retryPolicy(), health, callNumber, holds());
        while (true) {
            if (sweepHold != null) {
                sweepHold.awaitResume();
            }
            boolean probe = holds() && health.outage.awaitTurn();
            Duration delay = Duration.ZERO;
            try {
                switch (attempt(request, call, probe)) {
                    case Answered(ModelClient.Answered answered, CallMeter.Charge charge) -> {
                        return settle(request, answered, charge);
                    }
                    case Missed(CallFailure callFailure, long sent) -> {
                        delay = retries.delayAfter(callFailure, sent);
                        if (request.relayed() != null && !request.relayed().mayRetry()) {
                            throw new TrialFault(callFailure.failure());
                        }
                        if (probe) {
                            followUpProbe(request, callFailure, sent);
                        } else if (health.wasReached() && !delay.isZero()) {
                            client.log.note(callFailure, delay);
                        }
                    }
                    case Withheld withheld -> {}
                }
            } finally {
                if (probe) {
                    health.outage.probeEnded();
                }
            }
            health.sleep(delay);
        }
    }

    /** Whether calls wait through an outage. */
    private boolean holds() {
        return sweepHold != null && spec.provider().retryPolicy().retries() > 0;
    }

    /** The probe's prompt may be what the provider fails on, so a question of our own has the last word. */
    private void followUpProbe(ModelRequest request, CallFailure callFailure, long sent) throws InterruptedException {
        if (callFailure.remedy() == Remedy.RETRY) {
            ModelRequest question = request.auxiliary() instanceof AuxiliaryRequest.Embed
                    ? ModelRequest.of(new AuxiliaryRequest.Embed(List.of("OK")))
                    : new ModelRequest(TEST_QUESTION.messages(), List.of(), null, request.outputCap());
            if (attempt(question, client.encode(question), true) instanceof Answered(var answered, var charge)) {
                charge.discarded(read(answered), "it only tested whether the provider was down");
            }
        }
        if (health.outage.probeFailed(sent, callFailure)) {
            throw new TrialFault(health.stop(new Failure(
                    FailureCause.UNAVAILABLE,
                    "it has been down for "
                            + Durations.format(spec.provider().retryPolicy().outageTimeout()) + ": "
                            + callFailure.failure().reason() + "; resume the sweep when it is back")));
        }
    }

    private sealed interface Attempt {}

    /** Its charge is still open. */
    private record Answered(ModelClient.Answered answered, CallMeter.Charge charge) implements Attempt {}

    /** @param sent by {@link System#nanoTime} */
    private record Missed(CallFailure callFailure, long sent) implements Attempt {}

    /** It was not sent, because a pause or an outage began while it waited. */
    private record Withheld() implements Attempt {}

    private boolean mustWait(boolean probe) {
        return (sweepHold != null && sweepHold.paused()) || (!probe && holds() && health.outage.isOn());
    }

    /** Takes a permit, opens a charge and sends. Both are ended, the permit first, but for the charge of an answer. */
    private Attempt attempt(ModelRequest request, HttpCall call, boolean probe) throws InterruptedException {
        long estimate = (request.auxiliary() instanceof AuxiliaryRequest.Transcribe audio
                        ? TokenBounds.most(audio)
                        : requireNonNull(call.body()).length() / BYTES_PER_TOKEN)
                + (long) requireNonNullElse(spec.params().maxTokens(), 0);
        health.throwIfStopped();
        CallPermit permit = admit(estimate);
        try {
            health.throwIfStopped();
            if (mustWait(probe)) {
                return new Withheld();
            }
            CallMeter.Charge charge = meter.open(request);
            if (charge.late() && spec.provider().limits().isPaced()) {
                charge.refused("it was never sent");
                permit.released();
                permit = admit(estimate);
                charge = meter.open(request);
            }
            if (mustWait(probe)) {
                charge.refused("it was never sent");
                return new Withheld();
            }
            if (request.relayed() != null && !request.relayed().beginTry()) {
                charge.refused("it was never sent");
                throw new InterruptedException();
            }
            long sent = System.nanoTime();
            switch (send(request, call, charge)) {
                case ModelClient.Answered answered -> {
                    health.worked();
                    health.outage.answered(sent);
                    TokenUsage usage = answered.answer().usage();
                    permit.succeeded(
                            usage.equals(TokenUsage.NONE) ? estimate : usage.inputTokens() + usage.outputTokens());
                    return new Answered(answered, charge);
                }
                case ModelClient.Failed(CallFailure callFailure) -> {
                    Measurements.publish(
                            new TryMeasurement.Missed(spec.name(), callFailure.remedy() == Remedy.SLOW_DOWN));
                    // Before the permit is free, so that the next in line is not sent to meet the same end.
                    if (callFailure.remedy() == Remedy.STOP_ACCOUNT) {
                        health.stopAccount(callFailure.failure());
                    } else if (callFailure.remedy() == Remedy.STOP
                            || (callFailure.remedy() == Remedy.STOP_IF_UNPROVEN && !health.hasWorked())) {
                        health.stop(callFailure.failure());
                    } else if (callFailure.remedy() == Remedy.SLOW_DOWN) {
                        permit.throttled(callFailure.hint());
                        stopIfThrottledTooLong(callFailure.failure());
                    }
                    if (callFailure.billed()) {
                        charge.lost(callFailure.failure().reason());
                    } else {
                        charge.refused(callFailure.failure().reason());
                    }
                    return new Missed(callFailure, sent);
                }
            }
        } finally {
            permit.released();
        }
    }

    private CallPermit admit(long estimate) throws InterruptedException {
        long start = System.nanoTime();
        CallPermit permit = client.limiter.acquire(estimate, seniority);
        Measurements.publish(
                new TryMeasurement.Admitted(spec.name(), client.limiter, Duration.ofNanos(System.nanoTime() - start)));
        return permit;
    }

    /** Each call would give up in the end, but one at a time and over hours, since the limiter lets so few through. */
    private void stopIfThrottledTooLong(Failure throttled) {
        Duration timeout = spec.provider().retryPolicy().throttleTimeout();
        if (health.throttledTooLong(timeout) && client.limiter.state().inFlight() == 0) {
            health.stop(new Failure(
                    FailureCause.THROTTLED,
                    "every call has been refused for " + Durations.format(timeout) + ": " + throttled.reason()
                            + "; resume the sweep later"));
        }
    }

    private ModelClient.Result send(ModelRequest request, HttpCall call, CallMeter.Charge charge)
            throws InterruptedException {
        if (health.stopped().isPresent()) {
            charge.refused("the model was stopped before the request was sent");
            health.throwIfStopped();
        }
        try {
            return client.send(request, call);
        } catch (InterruptedException | RuntimeException e) {
            charge.lost(e instanceof InterruptedException ? "the call was interrupted" : "the reply could not be read");
            throw e;
        }
    }

    private ModelReply read(ModelClient.Answered answered) {
        DecodedResponse.Answer answer = answered.answer();
        ModelReply reply = new ModelReply(
                new Message(
                        Message.Speaker.ASSISTANT,
                        answer.parts().stream().map(this::mask).toList()),
                answer.finish(),
                answer.usage(),
                cost(answer),
                answered.latency(),
                client.secrets.mask(answer.servedBy()));
        Measurements.publish(new TryMeasurement.Replied(spec.name(), reply));
        return reply;
    }

    private ModelReply settle(ModelRequest request, ModelClient.Answered answered, CallMeter.Charge charge)
            throws InterruptedException {
        ModelReply reply = read(answered);
        if (request.auxiliary() != null || request.relayed() != null) {
            charge.replied(reply);
            return reply;
        }
        TruncatedPromptDetector.Reading reading =
                TruncatedPromptDetector.Reading.of(request, spec.params(), answered.answer());
        Optional<String> cut = client.truncationDetector.check(reading, previous);
        if (cut.isPresent()) {
            charge.discarded(reply, cut.get());
            throw new TrialFault(FailureCause.PROMPT_CUT, cut.get());
        }
        previous = reading;
        charge.replied(reply);
        return reply;
    }

    /** What the provider says, or else the price of the tokens that it counted, or else unknown. */
    private @Nullable BigDecimal cost(DecodedResponse.Answer answer) {
        TokenPrice price = spec.price();
        if (answer.cost() != null || price == null) {
            return answer.cost();
        }
        if (answer.audioSeconds() > 0 && price.audioMinute().signum() > 0) {
            return price.ofAudio(answer.audioSeconds());
        }
        return answer.usage().equals(TokenUsage.NONE) && !price.isFree()
                ? null
                : price.of(answer.usage(), answer.hourWriteTokens());
    }

    private MessagePart mask(MessagePart part) {
        Secrets secrets = client.secrets;
        return switch (part) {
            case MessagePart.Text text -> new MessagePart.Text(secrets.mask(text.text()));
            case MessagePart.ToolCall call ->
                new MessagePart.ToolCall(
                        secrets.mask(call.id()), secrets.mask(call.name()), secrets.mask(call.arguments()));
            case MessagePart.Reasoning thought ->
                new MessagePart.Reasoning(
                        secrets.mask(thought.text()), thought.format(), secrets.mask(thought.opaque()));
            case MessagePart.Image image -> image;
            case MessagePart.ToolResult result -> result;
        };
    }
}
