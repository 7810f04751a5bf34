package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The replies of an earlier sweep that a new one may take. A trial finds its earlier twin by the first request that the twin
 * sent, so tasks may move or be renamed. Only that index is held in memory. Thread-safe.
 */
final class ReusedReplies {
    private static final Logger LOG = LoggerFactory.getLogger(ReusedReplies.class);

    /** Gives one trial the earlier replies, each once. */
    interface Source {
        Source NONE = (role, request) -> Optional.empty();

        Optional<CallLedger.Entry> take(ModelRole role, ModelRequest request) throws InterruptedException;
    }

    private final CallLedger ledger;
    private final StoredSweep sweep;
    private final StoredSweep earlier;
    private final Map<Integer, Integer> partners;
    private final List<SweepTable.TaskName> earlierTasks;
    private final Map<CallLedger.Opening, List<Integer>> openings;
    private final boolean sameJudge;

    private ReusedReplies(SweepStore store, StoredSweep sweep, StoredSweep earlier) throws InterruptedException {
        this.sweep = sweep;
        this.earlier = earlier;
        ledger = store.ledger();
        partners = ReusedModels.partners(sweep.models(), earlier.models());
        earlierTasks = store.sweeps().taskNames(earlier);
        openings = ledger.openings(earlier, partners.values(), sweep.settings().repeats());
        StoredModel judge = sweep.settings().judge();
        StoredModel earlierJudge = earlier.settings().judge();
        sameJudge = judge != null && earlierJudge != null && ReusedModels.isAskedAlike(judge, earlierJudge);
    }

    /** What each of the sweep's trials may take: nothing, unless the sweep was asked to reuse another. */
    static Function<TrialAssignment, Source> of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        String id = sweep.settings().reuse();
        if (id == null) {
            return assignment -> Source.NONE;
        }
        try {
            return new ReusedReplies(store, sweep, store.sweeps().find(id))::sourceFor;
        } catch (UserError e) {
            LOG.warn("sweep {} has been deleted, so no more of its replies are reused", id);
            return assignment -> Source.NONE;
        }
    }

    private Source sourceFor(TrialAssignment assignment) {
        Integer partner = partners.get(assignment.key().model());
        return partner == null ? Source.NONE : new Twin(assignment, partner);
    }

    private final class Twin implements Source {
        private final TrialAssignment assignment;
        private final int partner;
        private final ReplayKeys keys = new ReplayKeys();
        private @Nullable List<CallLedger.Entry> unused;

        Twin(TrialAssignment assignment, int partner) {
            this.assignment = assignment;
            this.partner = partner;
        }

        @Override
        public synchronized Optional<CallLedger.Entry> take(ModelRole role, ModelRequest request)
                throws InterruptedException {
            if (role == ModelRole.JUDGE && !sameJudge) {
                return Optional.empty();
            }
            if (unused == null) {
                unused = repliesOfTwin(StoredTrialJournal.hash(role, request));
            }
            if (unused == null) {
                return Optional.empty();
            }
            Optional<CallLedger.Entry> found = unused.stream()
                    .filter(entry -> keys.answers(entry, role, request))
                    .findFirst();
            found.ifPresent(unused::remove);
            return found;
        }

        /** In the order of their places, and within a place the newest first. Null if no trial began with this request. */
        private @Nullable List<CallLedger.Entry> repliesOfTwin(byte[] hash) throws InterruptedException {
            int repeat = assignment.key().repeat();
            List<Integer> tasks = openings.get(CallLedger.Opening.of(partner, repeat, hash));
            if (tasks == null) {
                return null;
            }
            SweepTable.TaskName name = TaskSelection.name(assignment.task());
            int task = tasks.stream()
                    .filter(position -> earlierTasks.get(position).equals(name))
                    .findFirst()
                    .orElse(tasks.getFirst());
            boolean sameCap = ReusedModels.hasSameCap(
                    sweep.models().get(assignment.key().model()),
                    earlier.models().get(partner));
            return ledger.replies(earlier, new TrialKey(partner, task, repeat)).stream()
                    .filter(entry -> sameCap || entry.reply().finish() != ModelReply.Finish.TRUNCATED)
                    .sorted(Comparator.comparingInt(CallLedger.Entry::place))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }
}
