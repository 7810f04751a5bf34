package dev.shakedown.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Errand;
import dev.shakedown.core.Message;
import dev.shakedown.core.Meter;
import dev.shakedown.core.Model;
import dev.shakedown.core.Part;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Standby;
import dev.shakedown.core.Trial;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Recorder;
import dev.shakedown.support.Hashes;
import dev.shakedown.support.Json;
import dev.shakedown.trial.Books;
import dev.shakedown.trial.TrialKey;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One trial's books. Each call is recorded before it is sent, and each reply when it arrives. A trial that starts over
 * gets its stored replies back for as long as it asks the same questions, as {@link ReplayKeys} judges that.
 */
final class Journal implements Books, AutoCloseable {
    private static final Duration LATE = Duration.ofSeconds(2);

    private final TrialKey key;
    private final Recorder recorder;
    private final Budget.Purse purse;
    private final Flight flight;
    private final @Nullable Standby standby;
    private final boolean judgeAgain;
    private final ReplayKeys replayKeys = new ReplayKeys();
    private List<Ledger.Entry> stored;
    private int place;
    private int sequence;
    private @Nullable Call open;

    /**
     * @param judgeAgain whether the judge's stored replies are passed over, because one of them was of no use
     * @param standby null where no sweep is running
     */
    Journal(
            TrialKey key,
            List<Ledger.Entry> stored,
            boolean judgeAgain,
            Recorder recorder,
            Budget.Purse purse,
            Flight flight,
            @Nullable Standby standby) {
        this.key = key;
        this.stored = stored;
        this.judgeAgain = judgeAgain;
        this.recorder = recorder;
        this.purse = purse;
        this.flight = flight;
        this.standby = standby;
    }

    /** Numbers its calls after those that the same attempt has made for the trial before. */
    void goOnFrom(int lastSequence) {
        sequence = lastSequence;
    }

    /** Places its questions after the stored ones, so that a resumed trial takes none of its replies for theirs. */
    void placeAfter(int lastPlace) {
        place = lastPlace;
    }

    @Override
    public Model model(Contestant contestant, Trial trial, Role role) {
        Meter meter = request -> charge(contestant, role, request);
        Model model = contestant.play(trial, standby == null ? meter : meter.with(standby));
        return model.replyingThrough(request -> {
            place++;
            Optional<Reply> replayed = replay(role, request);
            if (replayed.isPresent()) {
                return replayed.get();
            }
            if (standby != null) {
                standby.awaitResume();
            }
            return new FittedModel(model, contestant, purse).reply(request);
        });
    }

    /** A judge for a question that is part of no trial. */
    Model consult(Contestant judge) {
        return new FittedModel(judge.consult(request -> charge(judge, Role.JUDGE, request)), judge, purse);
    }

    @Override
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        return recorder.lease(key, kind, handle);
    }

    @Override
    public void close() {
        if (open != null) {
            open.lost("the trial ended during the call");
        }
    }

    private Optional<Reply> replay(Role role, Request request) {
        if (stored.isEmpty() || (judgeAgain && role == Role.JUDGE)) {
            return Optional.empty();
        }
        Optional<Reply> reply = stored.stream()
                .filter(entry -> entry.place() == place && replayKeys.answers(entry, role, request))
                .map(Ledger.Entry::reply)
                .findFirst();
        if (reply.isEmpty()) {
            stored = List.of();
        }
        return reply;
    }

    private Meter.Charge charge(Contestant contestant, Role role, Request request) throws InterruptedException {
        close();
        // Without a budget the figure only prices a lost call, which the model's own cap would overstate many times.
        Request priced = purse.offer().isPresent() ? request : contestant.within(request, BigDecimal.ZERO);
        BigDecimal ceiling = contestant.ceiling(priced).orElse(null);
        Call call = new Call(
                new Recorder.Call(key, ++sequence, place, ceiling == null ? null : purse.reserve(ceiling)),
                role,
                request);
        try {
            flight.beginCall();
        } catch (InterruptedException e) {
            purse.settle(call.reservation, BigDecimal.ZERO);
            throw e;
        }
        long asked = System.nanoTime();
        try {
            recorder.sending(call.entry, role, hash(role, request));
            flight.stopIfRecalled();
        } catch (InterruptedException e) {
            call.refused("it was never sent");
            throw e;
        }
        call.late = System.nanoTime() - asked > LATE.toNanos();
        open = call;
        return call;
    }

    /** Stored, so it must never change for a request that an earlier release could make. */
    static byte[] hash(Role role, Request request) {
        List<String> texts = new ArrayList<>();
        texts.add(role.name());
        for (Message message : request.messages()) {
            texts.add(message.speaker().name());
            for (Part part : message.parts()) {
                texts.addAll(
                        switch (part) {
                            case Part.Text text -> List.of("text", text.text());
                            case Part.Image image -> List.of("image", image.mediaType(), image.base64());
                            case Part.ToolCall call -> List.of("call", call.id(), call.name(), call.arguments());
                            case Part.ToolResult result ->
                                List.of(result.error() ? "error" : "result", result.callId(), result.text());
                            case Part.Reasoning reasoning -> List.of("reasoning", reasoning.text(), reasoning.opaque());
                        });
            }
        }
        if (request.errand() instanceof Errand.Embed embed) {
            texts.addAll(embed.texts());
        } else if (request.errand() instanceof Errand.Transcribe audio) {
            texts.add(audio.base64());
        }
        request.tools()
                .forEach(tool -> texts.addAll(
                        List.of("tool", tool.name(), tool.description(), Json.writeSorted(tool.parameters()))));
        return Hashes.of(texts.toArray(String[]::new));
    }

    private final class Call implements Meter.Charge {
        private final Recorder.Call entry;
        private final BigDecimal reservation;
        private final Role role;
        private final Request request;
        private boolean late;

        Call(Recorder.Call entry, Role role, Request request) {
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
        public void replied(Reply reply) {
            if (FittedModel.isCutOff(request, reply)) {
                discarded(reply, "it was cut off at the " + request.outputCap() + " tokens that the budget allowed");
                return;
            }
            recorder.replied(entry, reply, replayKeys.keyOf(role, request, reply));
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
        public void discarded(Reply reply, String reason) {
            recorder.lost(entry, reply.cost(), reason);
            end(reply.cost(), false);
        }

        private void end(@Nullable BigDecimal cost, boolean replied) {
            open = null;
            purse.settle(reservation, requireNonNullElse(cost, reservation));
            flight.endCall(replied);
        }
    }
}
