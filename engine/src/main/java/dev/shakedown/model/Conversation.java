package dev.shakedown.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Errand;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Measurements;
import dev.shakedown.core.Message;
import dev.shakedown.core.Meter;
import dev.shakedown.core.Model;
import dev.shakedown.core.Part;
import dev.shakedown.core.Pool;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Standby;
import dev.shakedown.core.Usage;
import dev.shakedown.input.Durations;
import dev.shakedown.model.Setback.Remedy;
import dev.shakedown.model.http.Call;
import dev.shakedown.model.limit.Permit;
import dev.shakedown.model.wire.Decoded;
import dev.shakedown.support.Secrets;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One trial's calls to one model. This is the only layer that retries. */
final class Conversation implements Model {
    private static final int BYTES_PER_TOKEN = 4;

    /** Tells a provider that is down from one that fails on certain prompts. */
    private static final Request TEST_QUESTION = Request.of(Message.user("Reply with the word OK."));

    private final ModelSpec spec;
    private final Line line;
    private final Health health;
    private final Meter meter;
    private final @Nullable Standby standby;
    private final long seniority;
    private PromptWatch.@Nullable Reading previous;

    Conversation(ModelSpec spec, Line line, Meter meter, long seniority) {
        this.spec = spec;
        this.line = line;
        this.health = line.health;
        this.meter = meter;
        this.standby = meter.standby().orElse(null);
        this.seniority = seniority;
    }

    /** All of its time but the reply's own counts as {@linkplain Pool#queued queueing}. */
    @Override
    public Reply reply(Request request) throws InterruptedException {
        long start = System.nanoTime();
        Duration queued = Pool.queued();
        long ticket = health.begin();
        try {
            Reply reply = retry(request, ticket);
            Duration counted = Pool.queued().minus(queued).plus(reply.latency());
            Pool.addQueued(Duration.ofNanos(Math.max(0, System.nanoTime() - start - counted.toNanos())));
            return reply;
        } catch (Fault fault) {
            Failure failure = fault.failure();
            if (standby != null
                    && Health.passesInTime(failure)
                    && health.stopped().filter(Health::passesInTime).isPresent()) {
                throw standby.leaveUnrun(failure);
            }
            throw fault;
        } finally {
            health.end(ticket);
        }
    }

    private Reply retry(Request request, long ticket) throws InterruptedException {
        Call call = line.encode(request);
        Retries retries = new Retries(spec.provider().patience(), health, ticket, holds());
        while (true) {
            if (standby != null) {
                standby.awaitResume();
            }
            boolean probe = holds() && health.outage.awaitTurn();
            Duration delay = Duration.ZERO;
            try {
                switch (attempt(request, call, probe)) {
                    case Answered(Line.Answered answered, Meter.Charge charge) -> {
                        return settle(request, answered, charge);
                    }
                    case Missed(Setback setback, long sent) -> {
                        delay = retries.delayAfter(setback, sent);
                        if (probe) {
                            followUpProbe(request, setback, sent);
                        } else if (health.wasReached() && !delay.isZero()) {
                            line.log.note(setback, delay);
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
        return standby != null && spec.provider().patience().retries() > 0;
    }

    /** The probe's prompt may be what the provider fails on, so a question of our own has the last word. */
    private void followUpProbe(Request request, Setback setback, long sent) throws InterruptedException {
        if (setback.remedy() == Remedy.RETRY) {
            Request question = request.errand() instanceof Errand.Embed
                    ? Request.of(new Errand.Embed(List.of("OK")))
                    : new Request(TEST_QUESTION.messages(), List.of(), null, request.outputCap());
            if (attempt(question, line.encode(question), true) instanceof Answered(var answered, var charge)) {
                charge.discarded(read(answered), "it only tested whether the provider was down");
            }
        }
        if (health.outage.probeFailed(sent, setback)) {
            throw new Fault(health.stop(new Failure(
                    Cause.UNAVAILABLE,
                    "it has been down for "
                            + Durations.format(spec.provider().patience().outageTimeout()) + ": "
                            + setback.failure().reason() + "; resume the sweep when it is back")));
        }
    }

    private sealed interface Attempt {}

    /** Its charge is still open. */
    private record Answered(Line.Answered answered, Meter.Charge charge) implements Attempt {}

    /** @param sent by {@link System#nanoTime} */
    private record Missed(Setback setback, long sent) implements Attempt {}

    /** It was not sent, because a pause or an outage began while it waited. */
    private record Withheld() implements Attempt {}

    private boolean mustWait(boolean probe) {
        return (standby != null && standby.paused()) || (!probe && holds() && health.outage.isOn());
    }

    /** Takes a permit, opens a charge and sends. Both are ended, the permit first, but for the charge of an answer. */
    private Attempt attempt(Request request, Call call, boolean probe) throws InterruptedException {
        long estimate = (request.errand() instanceof Errand.Transcribe audio
                        ? TokenBounds.most(audio)
                        : requireNonNull(call.body()).length() / BYTES_PER_TOKEN)
                + (long) requireNonNullElse(spec.params().maxTokens(), 0);
        health.throwIfStopped();
        Permit permit = admit(estimate);
        try {
            health.throwIfStopped();
            if (mustWait(probe)) {
                return new Withheld();
            }
            Meter.Charge charge = meter.open(request);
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
            long sent = System.nanoTime();
            switch (send(request, call, charge)) {
                case Line.Answered answered -> {
                    health.worked();
                    health.outage.answered(sent);
                    Usage usage = answered.answer().usage();
                    permit.succeeded(usage.equals(Usage.NONE) ? estimate : usage.inputTokens() + usage.outputTokens());
                    return new Answered(answered, charge);
                }
                case Line.Failed(Setback setback) -> {
                    Measurements.publish(new Try.Missed(spec.name(), setback.remedy() == Remedy.SLOW_DOWN));
                    // Before the permit is free, so that the next in line is not sent to meet the same end.
                    if (setback.remedy() == Remedy.STOP_ACCOUNT) {
                        health.stopAccount(setback.failure());
                    } else if (setback.remedy() == Remedy.STOP
                            || (setback.remedy() == Remedy.STOP_IF_UNPROVEN && !health.hasWorked())) {
                        health.stop(setback.failure());
                    } else if (setback.remedy() == Remedy.SLOW_DOWN) {
                        permit.throttled(setback.hint());
                        stopIfShutOut(setback.failure());
                    }
                    if (setback.billed()) {
                        charge.lost(setback.failure().reason());
                    } else {
                        charge.refused(setback.failure().reason());
                    }
                    return new Missed(setback, sent);
                }
            }
        } finally {
            permit.released();
        }
    }

    private Permit admit(long estimate) throws InterruptedException {
        long start = System.nanoTime();
        Permit permit = line.limiter.acquire(estimate, seniority);
        Measurements.publish(new Try.Admitted(spec.name(), line.limiter, Duration.ofNanos(System.nanoTime() - start)));
        return permit;
    }

    /** Each call would give up in the end, but one at a time and over hours, since the limiter lets so few through. */
    private void stopIfShutOut(Failure throttled) {
        Duration patience = spec.provider().patience().throttleTimeout();
        if (health.isShutOut(patience) && line.limiter.state().inFlight() == 0) {
            health.stop(new Failure(
                    Cause.THROTTLED,
                    "every call has been refused for " + Durations.format(patience) + ": " + throttled.reason()
                            + "; resume the sweep later"));
        }
    }

    private Line.Result send(Request request, Call call, Meter.Charge charge) throws InterruptedException {
        if (health.stopped().isPresent()) {
            charge.refused("the model was stopped before the request was sent");
            health.throwIfStopped();
        }
        try {
            return line.send(request, call);
        } catch (InterruptedException | RuntimeException e) {
            charge.lost(e instanceof InterruptedException ? "the call was interrupted" : "the reply could not be read");
            throw e;
        }
    }

    private Reply read(Line.Answered answered) {
        Decoded.Answer answer = answered.answer();
        Reply reply = new Reply(
                new Message(
                        Message.Speaker.ASSISTANT,
                        answer.parts().stream().map(this::mask).toList()),
                answer.finish(),
                answer.usage(),
                cost(answer),
                answered.latency(),
                line.secrets.mask(answer.servedBy()));
        Measurements.publish(new Try.Replied(spec.name(), reply));
        return reply;
    }

    private Reply settle(Request request, Line.Answered answered, Meter.Charge charge) throws InterruptedException {
        Reply reply = read(answered);
        if (request.errand() != null) {
            charge.replied(reply);
            return reply;
        }
        PromptWatch.Reading reading = PromptWatch.Reading.of(request, spec.params(), answered.answer());
        Optional<String> cut = line.watch.check(reading, previous);
        if (cut.isPresent()) {
            charge.discarded(reply, cut.get());
            throw new Fault(Cause.PROMPT_CUT, cut.get());
        }
        previous = reading;
        charge.replied(reply);
        return reply;
    }

    /** What the provider says, or else the price of the tokens that it counted, or else unknown. */
    private @Nullable BigDecimal cost(Decoded.Answer answer) {
        Price price = spec.price();
        if (answer.cost() != null || price == null) {
            return answer.cost();
        }
        if (answer.audioSeconds() > 0 && price.audioMinute().signum() > 0) {
            return price.ofAudio(answer.audioSeconds());
        }
        return answer.usage().equals(Usage.NONE) && !price.isFree()
                ? null
                : price.of(answer.usage(), answer.hourWriteTokens());
    }

    private Part mask(Part part) {
        Secrets secrets = line.secrets;
        return switch (part) {
            case Part.Text text -> new Part.Text(secrets.mask(text.text()));
            case Part.ToolCall call ->
                new Part.ToolCall(secrets.mask(call.id()), secrets.mask(call.name()), secrets.mask(call.arguments()));
            case Part.Reasoning thought ->
                new Part.Reasoning(secrets.mask(thought.text()), thought.format(), secrets.mask(thought.opaque()));
            case Part.Image image -> image;
            case Part.ToolResult result -> result;
        };
    }
}
