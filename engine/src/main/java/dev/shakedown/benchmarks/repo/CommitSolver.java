package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.SolvingStrategy;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Asks for one commit to a repository, in the way that the contestant's {@link SolvingStrategy} says. */
public final class CommitSolver implements Solver {
    private static final int LONGEST_REASON = 600;
    private static final List<Criterion> SCORES = Stream.concat(
                    CommitScores.NAMES.stream().map(name -> new Criterion(name, false, CommitScores.check(name))),
                    Stream.of(new Criterion("ice", false, new IceScore())))
            .toList();

    @Override
    public Submission solve(Trial trial, Session session) throws InterruptedException {
        if (!(session instanceof RepositoryCheckout checkout)) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, "the commit solver needs a repository environment");
        }
        CommitDrafting drafting = new CommitDrafting(trial, checkout);
        Failure failure = null;
        try {
            Optional<Agent> agent = trial.agent();
            if (agent.isPresent()) {
                drafting.delegate(agent.get());
            } else if (trial.strategy() == SolvingStrategy.PLANNED) {
                drafting.plan();
            } else {
                drafting.askAndRepair(mostTurns(trial.maxIterations(), trial.strategy()));
            }
        } catch (TrialFault fault) {
            // The model's own failure is scored too, or it would leave the means.
            failure = fault.modelFailureOrRethrow();
        }
        ProposedCommit proposal = checkout.latest();
        FileTree edited = proposal.files();
        if (edited != null) {
            trial.attach("commit.patch", CommitDiff.between(checkout.files(), edited));
        }
        Failure rejection = proposal.failure();
        if (rejection == null || (edited != null && !checkout.environment().strict())) {
            failure = null;
        } else if (failure == null) {
            failure = rejection.reworded(Texts.abridge(rejection.reason(), LONGEST_REASON));
        }
        return new Submission(proposal.reply(), drafting.repairs(), proposal.stage(), Map.of(), failure);
    }

    @Override
    public int mostTurns(int maxIterations, SolvingStrategy strategy) {
        return switch (strategy) {
            case DIRECT -> 1;
            case PLANNED -> CommitDrafting.PLANNED_CALLS;
            case REPAIR -> maxIterations;
        };
    }

    @Override
    public List<Criterion> scores() {
        return SCORES;
    }

    @Override
    public Optional<Solution.Source> sourceOf(String reply, FileTree given) {
        try {
            FileTree edited = CommitApplier.apply(CommitReader.read(reply), given);
            SortedMap<String, FileTree.Entry> written = new TreeMap<>(edited.entries());
            written.keySet().retainAll(CommitDiff.changed(given, edited));
            List<String> deleted = CommitDiff.deleted(given, edited);
            return Optional.of(new Solution.Source(
                    new FileTree(written),
                    files -> List.of(Message.assistant(SnippetCommit.writing(files, given)
                            .deleting(deleted)
                            .json())),
                    false));
        } catch (UnusableCommit e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<String> replyThatWrites(FileTree written, FileTree given) {
        return Optional.of(SnippetCommit.writing(written, given).json());
    }
}
