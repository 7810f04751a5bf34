package dev.shakedown.sweep;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Errand;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Meter;
import dev.shakedown.core.Model;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Role;
import dev.shakedown.core.Trial;
import dev.shakedown.store.Ledger;
import dev.shakedown.trial.Books;
import dev.shakedown.trial.Transcript;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The books of a trial that is graded again. The model under test is never called: it says what its transcript holds, in
 * order. The judge's stored reply is used where it is asked the very same question.
 */
final class StoredReplies implements Books {
    private final Map<Role, Deque<Reply>> unsaid = new EnumMap<>(Role.class);
    private final List<Ledger.Entry> ledger;
    private final Books journal;
    private final boolean judgeAgain;
    private final @Nullable Failure ending;
    private @Nullable String lack;

    /**
     * @param journal records resources, and the judge's calls
     * @param ending the model's own failure, if that is what ended the trial
     */
    StoredReplies(
            Transcript transcript,
            List<Ledger.Entry> ledger,
            Books journal,
            boolean judgeAgain,
            @Nullable Failure ending) {
        this.ledger = ledger;
        this.journal = journal;
        this.judgeAgain = judgeAgain;
        this.ending = ending;
        for (Transcript.Entry entry : transcript.entries()) {
            if (entry.reply() != null && entry.role() != Role.JUDGE) {
                unsaid(entry.role()).add(entry.reply());
            }
        }
    }

    /** The reply that was needed and not there. Solvers and checks may swallow the fault that told of it. */
    Optional<String> lack() {
        return Optional.ofNullable(lack);
    }

    @Override
    public Model model(Contestant contestant, Trial trial, Role role) {
        if (role == Role.JUDGE) {
            return judgeAgain
                    ? journal.model(contestant, trial, role)
                    : request -> paidFor(role, request)
                            .orElseThrow(() -> lacking("a check needs the judge; 'regrade --judge' asks it"));
        }
        return Model.capable(contestant.capabilities(), request -> {
            Reply reply = unsaid(role).poll();
            if (reply == null) {
                // A request that overflows is the one that ends a trial with no reply.
                throw ending != null && (ending.cause() == Cause.CONTEXT_OVERFLOW || ending.cause() == Cause.TIME_LIMIT)
                        ? new Fault(ending)
                        : lacking("it now needs more replies than the model gave");
            }
            if (!(request.errand() instanceof Errand.Embed)) {
                return reply;
            }
            // A transcript holds no vectors.
            return contestant.scripted()
                    ? contestant.play(trial, Meter.NONE).reply(request)
                    : paidFor(role, request).orElseThrow(() -> lacking("it now needs other embeddings"));
        });
    }

    @Override
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        return journal.lease(kind, handle);
    }

    private Deque<Reply> unsaid(Role role) {
        return unsaid.computeIfAbsent(role, unused -> new ArrayDeque<>());
    }

    private Optional<Reply> paidFor(Role role, Request request) {
        String hash = HexFormat.of().formatHex(Journal.hash(role, request));
        return ledger.stream()
                .filter(entry -> entry.requestHash().equals(hash))
                .map(Ledger.Entry::reply)
                .findFirst();
    }

    private Fault lacking(String what) {
        lack = what;
        return new Fault(Cause.NOT_REGRADED, what);
    }
}
