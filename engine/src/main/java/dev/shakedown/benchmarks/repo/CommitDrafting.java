package dev.shakedown.benchmarks.repo;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One trial's calls to its models, under each solving strategy. */
final class CommitDrafting {
    static final int PLANNED_CALLS = 4;

    private final Trial trial;
    private final RepositoryCheckout checkout;
    private final CommitPrompts prompts;
    private int repairs;

    CommitDrafting(Trial trial, RepositoryCheckout checkout) {
        this.trial = trial;
        this.checkout = checkout;
        this.prompts = new CommitPrompts(trial.prompt(), checkout);
    }

    int repairs() {
        return repairs;
    }

    /**
     * Asks for a commit, and sends back what is wrong with it. Checks are never fed back.
     *
     * @throws TrialFault if a reply is refused or cut off
     */
    void askAndRepair(int mostTurns) throws InterruptedException {
        List<Message> messages = new ArrayList<>(List.of(prompts.format(), Message.user(prompts.task(paths()))));
        for (int turn = 1; turn <= mostTurns; turn++) {
            ModelReply reply = trial.model(ModelRole.SOLVER).reply(new ModelRequest(messages, List.of()));
            String text = completeText(reply);
            if (text.isEmpty()) {
                return;
            }
            repairs = turn - 1;
            Failure failure = checkout.propose(text).failure();
            if (failure == null) {
                return;
            }
            messages.add(reply.message());
            messages.add(Message.user(CommitPrompts.fill("repair", Map.of("objection", failure.reason()))));
        }
    }

    /**
     * Proposes what an agent leaves, as the commit that a model would have written.
     *
     * @throws TrialFault if the agent passed a limit
     */
    void delegate(Agent agent) throws InterruptedException {
        Agent.Folder folder = checkout.environment().folderOf(checkout.files());
        Agent.Edits edits = agent.edit(
                folder, prompts.forAgent(folder), ToolLoopSolver.DEFAULT.limitsOfAgent(trial.maxIterations()));
        if (edits.submission().failure() != null) {
            throw new TrialFault(edits.submission().failure());
        }
        // Deletions go first, since a new folder may have a deleted file's name.
        List<SnippetCommit.File> changes = new ArrayList<>(
                new SnippetCommit(List.of()).deleting(edits.deleted()).files());
        changes.addAll(SnippetCommit.writing(FileTree.ofText(edits.written()), checkout.files())
                .files());
        checkout.propose(new SnippetCommit(changes).json());
    }

    /** Four fresh conversations. No stage hears from a validator, so this is one attempt, like a single call. */
    void plan() throws InterruptedException {
        String choice = ReplyReader.visibleText(ask(
                ModelRole.CHOOSER,
                Message.user(prompts.task(List.of()) + "\n\n" + CommitPrompts.fill("choose", Map.of()))));
        String task = prompts.task(named(choice));
        String plan = ReplyReader.visibleText(
                ask(ModelRole.PLANNER, Message.user(task + "\n\n" + CommitPrompts.fill("plan", Map.of()))));
        String draft = completeText(ask(
                ModelRole.SOLVER,
                prompts.format(),
                Message.user(task + "\n\n" + CommitPrompts.fill("edit", Map.of("plan", plan)))));
        if (draft.isEmpty()) {
            return;
        }
        String review = ReplyReader.visibleText(ask(
                ModelRole.REVIEWER,
                prompts.format(),
                Message.user(task + "\n\n" + CommitPrompts.fill("review", Map.of("draft", draft)))));
        boolean corrects = CommitReader.find(review)
                .filter(commit -> !commit.files().isEmpty())
                .isPresent();
        checkout.propose(corrects ? review : draft);
    }

    /** The files that a reply names, or all if it names none. */
    private Collection<String> named(String reply) {
        List<String> named = paths().stream()
                .filter(path -> Pattern.compile("(?<![\\w./-])(\\.?/)?" + Pattern.quote(path) + "(?![\\w/-]|\\.\\w)")
                        .matcher(reply)
                        .find())
                .toList();
        return named.isEmpty() ? paths() : named;
    }

    private Set<String> paths() {
        return checkout.files().entries().keySet();
    }

    private ModelReply ask(ModelRole role, Message... messages) throws InterruptedException {
        return trial.model(role).reply(ModelRequest.of(messages));
    }

    private static String completeText(ModelReply reply) {
        Optional<Failure> shortfall = ReplyReader.shortfall(reply);
        if (shortfall.isPresent()) {
            throw new TrialFault(shortfall.get());
        }
        return ReplyReader.visibleText(reply);
    }
}
