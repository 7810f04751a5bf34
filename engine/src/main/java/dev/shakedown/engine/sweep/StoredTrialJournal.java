package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.SweepHold;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One trial's journal. Each call is recorded before it is sent, and each reply when it arrives. A trial that starts over
 * gets its stored replies back for as long as it asks the same questions, as {@link ReplayKeys} judges that. An agent's
 * calls may overlap, each on a thread of its own, and are never replayed.
 */
final class StoredTrialJournal implements TrialJournal, AutoCloseable {
    private static final Duration LATE = Duration.ofSeconds(2);

    private final TrialKey key;
    private final SweepRecorder recorder;
    private final SweepBudget.TrialFunds funds;
    private final TrialThread thread;
    private final @Nullable SweepHold sweepHold;
    private final boolean judgeAgain;
    private final ReplayKeys replayKeys = new ReplayKeys();
    private ReusedReplies.Source reusable = ReusedReplies.Source.NONE;
    private List<CallLedger.Entry> stored;
    private final AtomicInteger place = new AtomicInteger();
    private final AtomicInteger sequence = new AtomicInteger();
    private final Map<Thread, Call> open = new ConcurrentHashMap<>();

    /**
     * @param judgeAgain whether the judge's stored replies are passed over, because one of them was of no use
     * @param sweepHold null where no sweep is running
     */
    StoredTrialJournal(
            TrialKey key,
            List<CallLedger.Entry> stored,
            boolean judgeAgain,
            SweepRecorder recorder,
            SweepBudget.TrialFunds funds,
            TrialThread thread,
            @Nullable SweepHold sweepHold) {
        this.key = key;
        this.stored = stored;
        this.judgeAgain = judgeAgain;
        this.recorder = recorder;
        this.funds = funds;
        this.thread = thread;
        this.sweepHold = sweepHold;
    }

    /** Numbers its calls after those that the same attempt has made for the trial before. */
    void goOnFrom(int lastSequence) {
        sequence.set(lastSequence);
    }

    /** Takes another sweep's replies where it has none of its own. */
    void reuse(ReusedReplies.Source source) {
        reusable = source;
    }

    /** Places its questions after the stored ones, so that a resumed trial takes none of its replies for theirs. */
    void placeAfter(int lastPlace) {
        place.set(lastPlace);
    }

    @Override
    public Model model(Contestant contestant, Trial trial, ModelRole role) {
        CallMeter meter = request -> charge(contestant, role, request);
        Model model = contestant.play(trial, sweepHold == null ? meter : meter.with(sweepHold));
        return model.replyingThrough(request -> {
            Optional<ModelReply> replayed = replay(place.incrementAndGet(), role, request);
            if (replayed.isPresent()) {
                return replayed.get();
            }
            if (sweepHold != null) {
                sweepHold.awaitResume();
            }
            Optional<CallLedger.Entry> reused = reused(role, request);
            if (reused.isPresent()) {
                recorder.reused(
                        new SweepRecorder.Call(key, sequence.incrementAndGet(), place.get(), null), role, reused.get());
                return reused.get().reply();
            }
            return new BudgetCappedModel(model, contestant, funds).reply(request);
        });
    }

    /** A judge for a question that is part of no trial. */
    Model consult(Contestant judge) {
        return new BudgetCappedModel(judge.consult(request -> charge(judge, ModelRole.JUDGE, request)), judge, funds);
    }

    @Override
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        return recorder.lease(key, kind, handle);
    }

    @Override
    public void close() {
        open.values().forEach(call -> call.lost("the trial ended during the call"));
    }

    /** An agent needs the provider's own bytes, which no ledger has. */
    private Optional<CallLedger.Entry> reused(ModelRole role, ModelRequest request) throws InterruptedException {
        return request.relayed() != null || (judgeAgain && role == ModelRole.JUDGE)
                ? Optional.empty()
                : reusable.take(role, request);
    }

    private synchronized Optional<ModelReply> replay(int asked, ModelRole role, ModelRequest request) {
        if (stored.isEmpty() || request.relayed() != null || (judgeAgain && role == ModelRole.JUDGE)) {
            return Optional.empty();
        }
        Optional<ModelReply> reply = stored.stream()
                .filter(entry -> entry.place() == asked && replayKeys.answers(entry, role, request))
                .map(CallLedger.Entry::reply)
                .findFirst();
        if (reply.isEmpty()) {
            stored = List.of();
        }
        return reply;
    }

    private CallMeter.Charge charge(Contestant contestant, ModelRole role, ModelRequest request)
            throws InterruptedException {
        Optional.ofNullable(open.get(Thread.currentThread()))
                .ifPresent(earlier -> earlier.lost("the trial ended during the call"));
        // Without a budget the figure only prices a lost call, which the model's own cap would overstate many times.
        ModelRequest priced = funds.offer().isPresent() ? request : contestant.within(request, BigDecimal.ZERO);
        BigDecimal ceiling = contestant.ceiling(priced).orElse(null);
        Call call = new Call(
                new SweepRecorder.Call(
                        key, sequence.incrementAndGet(), place.get(), ceiling == null ? null : funds.reserve(ceiling)),
                role,
                request);
        try {
            thread.beginCall();
        } catch (TrialAbandoned e) {
            funds.settle(call.reservation, BigDecimal.ZERO);
            throw e;
        }
        long asked = System.nanoTime();
        try {
            if (request.relayed() == null) {
                recorder.sending(call.entry, role, hash(role, request));
            } else {
                recorder.sendingAtOnce(call.entry, role, hash(role, request));
            }
            thread.throwIfStopRequested();
        } catch (InterruptedException | TrialAbandoned e) {
            call.refused("it was never sent");
            throw e;
        }
        call.late = System.nanoTime() - asked > LATE.toNanos();
        open.put(Thread.currentThread(), call);
        return call;
    }

    private synchronized @Nullable String replayKey(ModelRole role, ModelRequest request, ModelReply reply) {
        return replayKeys.keyOf(role, request, reply);
    }

    /** Stored, so it must never change for a request that an earlier release could make. */
    static byte[] hash(ModelRole role, ModelRequest request) {
        List<String> texts = new ArrayList<>();
        texts.add(role.name());
        if (request.relayed() != null) {
            // Its messages are only a part of it, so no other request may pass for it.
            texts.add(Hashes.hex(request.relayed().request().body()));
        }
        for (Message message : request.messages()) {
            texts.add(message.speaker().name());
            for (MessagePart part : message.parts()) {
                texts.addAll(
                        switch (part) {
                            case MessagePart.Text text -> List.of("text", text.text());
                            case MessagePart.Image image -> List.of("image", image.mediaType(), image.base64());
                            case MessagePart.ToolCall call -> List.of("call", call.id(), call.name(), call.arguments());
                            case MessagePart.ToolResult result ->
                                List.of(result.error() ? "error" : "result", result.callId(), result.text());
                            case MessagePart.Reasoning reasoning ->
                                List.of("reasoning", reasoning.text(), reasoning.opaque());
                        });
            }
        }
        if (request.auxiliary() instanceof AuxiliaryRequest.Embed embed) {
            texts.addAll(embed.texts());
        } else if (request.auxiliary() instanceof AuxiliaryRequest.Transcribe audio) {
            texts.add(audio.base64());
        }
        request.tools()
                .forEach(tool -> texts.addAll(
                        List.of("tool", tool.name(), tool.description(), Json.writeSorted(tool.parameters()))));
        return Hashes.of(texts.toArray(String[]::new));
    }

    private final class Call implements CallMeter.Charge {
        private final SweepRecorder.Call entry;
        private final BigDecimal reservation;
        private final ModelRole role;
        private final ModelRequest request;
        private boolean late;

        Call(SweepRecorder.Call entry, ModelRole role, ModelRequest request) {
            this.entry = entry;
            this.role = role;
            this.request = request;
            reservation = requireNonNullElse(entry.reserved(), BigDecimal.ZERO);
        }

        @Override
        public boolean late() {
            return late;
        }

        @Override
        public void replied(ModelReply reply) {
            if (BudgetCappedModel.isCutOff(request, reply)) {
                discarded(reply, "it was cut off at the " + request.outputCap() + " tokens that the budget allowed");
                return;
            }
            recorder.replied(entry, reply, request.relayed() == null ? replayKey(role, request, reply) : null);
            end(reply.cost(), true);
        }

        @Override
        public void refused(String reason) {
            recorder.refused(entry, reason);
            end(BigDecimal.ZERO, false);
        }

        @Override
        public void lost(String reason) {
            recorder.lost(entry, null, reason);
            end(null, false);
        }

        @Override
        public void discarded(ModelReply reply, String reason) {
            recorder.lost(entry, reply.cost(), reason);
            end(reply.cost(), false);
        }

        private void end(@Nullable BigDecimal cost, boolean replied) {
            open.values().remove(this);
            funds.settle(reservation, requireNonNullElse(cost, reservation));
            thread.endCall(replied);
        }
    }
}
