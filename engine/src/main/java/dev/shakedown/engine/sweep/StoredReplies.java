package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a trial that is graded again. The model under test is never called: it says what its transcript holds, in
 * order. The judge's stored reply is used where it is asked the very same question.
 */
final class StoredReplies implements TrialJournal {
    private final Map<ModelRole, Deque<ModelReply>> unplayed = new EnumMap<>(ModelRole.class);
    private final List<CallLedger.Entry> ledger;
    private final TrialJournal journal;
    private final boolean judgeAgain;
    private final @Nullable Failure ending;
    private @Nullable String missingReply;

    /**
     * @param journal records resources, and the judge's calls
     * @param ending the model's own failure, if that is what ended the trial
     */
    StoredReplies(
            Transcript transcript,
            List<CallLedger.Entry> ledger,
            TrialJournal journal,
            boolean judgeAgain,
            @Nullable Failure ending) {
        this.ledger = ledger;
        this.journal = journal;
        this.judgeAgain = judgeAgain;
        this.ending = ending;
        for (Transcript.Entry entry : transcript.entries()) {
            if (entry.reply() != null && entry.role() != ModelRole.JUDGE) {
                unplayed(entry.role()).add(entry.reply());
            }
        }
    }

    /** The reply that was needed and not there. Solvers and checks may swallow the fault that told of it. */
    Optional<String> missingReply() {
        return Optional.ofNullable(missingReply);
    }

    @Override
    public Model model(Contestant contestant, Trial trial, ModelRole role) {
        if (role == ModelRole.JUDGE) {
            return judgeAgain
                    ? journal.model(contestant, trial, role)
                    : request -> paidFor(role, request)
                            .orElseThrow(() -> missing("a check needs the judge; 'regrade --judge' asks it"));
        }
        return Model.capable(contestant.capabilities(), request -> {
            ModelReply reply = unplayed(role).poll();
            if (reply == null) {
                // A request that overflows is the one that ends a trial with no reply.
                throw ending != null
                                && (ending.cause() == FailureCause.CONTEXT_OVERFLOW
                                        || ending.cause() == FailureCause.TIME_LIMIT)
                        ? new TrialFault(ending)
                        : missing("it now needs more replies than the model gave");
            }
            if (!(request.auxiliary() instanceof AuxiliaryRequest.Embed)) {
                return reply;
            }
            // A transcript holds no vectors.
            return contestant.scripted()
                    ? contestant.play(trial, CallMeter.NONE).reply(request)
                    : paidFor(role, request).orElseThrow(() -> missing("it now needs other embeddings"));
        });
    }

    @Override
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        return journal.lease(kind, handle);
    }

    private Deque<ModelReply> unplayed(ModelRole role) {
        return unplayed.computeIfAbsent(role, unused -> new ArrayDeque<>());
    }

    private Optional<ModelReply> paidFor(ModelRole role, ModelRequest request) {
        String hash = HexFormat.of().formatHex(StoredTrialJournal.hash(role, request));
        return ledger.stream()
                .filter(entry -> entry.requestHash().equals(hash))
                .map(CallLedger.Entry::reply)
                .findFirst();
    }

    private TrialFault missing(String what) {
        missingReply = what;
        return new TrialFault(FailureCause.NOT_REGRADED, what);
    }
}
