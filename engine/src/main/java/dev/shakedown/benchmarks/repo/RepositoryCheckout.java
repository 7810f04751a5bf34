package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.reply.MarkdownReply;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One trial's copy of the repository. Each commit is applied to the files as they were at the start. */
final class RepositoryCheckout implements MachineSession {
    private static final String WORK = "work";

    private final RepositoryEnvironment environment;
    private final Trial trial;
    private final FileTree given;
    private final FileTree files;
    private final ValidatorFindings base;
    private ProposedCommit latest = ProposedCommit.refused("", null, FailureCause.NO_ANSWER, "the reply was empty");

    private @Nullable ScratchFolder scratch;

    /** @param given the task's files; {@code files} lacks the prior state among them */
    RepositoryCheckout(
            RepositoryEnvironment environment, Trial trial, FileTree given, FileTree files, ValidatorFindings base) {
        this.environment = environment;
        this.trial = trial;
        this.given = given;
        this.files = files;
        this.base = base;
    }

    FileTree files() {
        return files;
    }

    RepositoryEnvironment environment() {
        return environment;
    }

    /** What is graded. */
    ProposedCommit latest() {
        return latest;
    }

    ProposedCommit propose(String reply) throws InterruptedException {
        latest = evaluate(reply);
        return latest;
    }

    private ProposedCommit evaluate(String reply) throws InterruptedException {
        SnippetCommit commit;
        try {
            commit = CommitReader.read(reply);
        } catch (UnusableCommit e) {
            return ProposedCommit.refused(
                    reply, null, FailureCause.NO_ANSWER, "the reply holds no commit: " + e.reason());
        }
        FileTree edited;
        try {
            edited = CommitApplier.apply(commit, files);
        } catch (UnusableCommit e) {
            return ProposedCommit.refused(
                    reply, commit, FailureCause.WRONG_RESULT, "the commit does not apply: " + e.reason());
        }
        if (CommitDiff.changed(files, edited).isEmpty()
                && CommitDiff.deleted(files, edited).isEmpty()) {
            return ProposedCommit.refused(reply, commit, FailureCause.WRONG_RESULT, "the commit changes nothing");
        }
        ValidatorFindings findings = environment.examine(given, edited, trial);
        Failure failure = breakage(findings)
                .map(reason -> new Failure(FailureCause.WRONG_RESULT, reason))
                .orElse(null);
        return new ProposedCommit(reply, commit, edited, findings, failure);
    }

    /** What did not validate or plan before is not the commit's fault. */
    private Optional<String> breakage(ValidatorFindings findings) {
        if (base.errors().isEmpty() && !findings.errors().isEmpty()) {
            return Optional.of("the commit does not validate:\n" + findings.errors());
        }
        return findings.whyUnplanned()
                .filter(reason -> base.whyUnplanned().isEmpty())
                .map(reason -> "the commit does not plan:\n" + reason);
    }

    /** Files that do not validate declare nothing that is known, so what they declared before stands. */
    @Override
    public Inventory inventory(Map<String, List<String>> secrets) {
        ValidatorFindings findings = latest.failure() == null ? latest.findings() : base;
        return Inventory.of(requireNonNullElse(latest.files(), files))
                .with(DeclaredItems.in(findings.structures(environment.validators())));
    }

    /** The commit quotes the lines that it replaces, and those may be the very ones from which it removes a secret. */
    @Override
    public String proseOf(String answer) {
        String prose = MarkdownReply.of(answer).prose().collect(Collectors.joining("\n"));
        return prose.contains("\"file_to_change\"") ? prose.replaceFirst("(?s)\\{.*}", "") : prose;
    }

    @Override
    public Map<String, Object> observe() throws InterruptedException {
        Map<String, Object> observation = new TreeMap<>(latest.findings().structures(environment.validators()));
        observation.put("base", base.structures(environment.validators()));
        FileTree edited = edited();
        Map<String, String> changed = new TreeMap<>();
        CommitDiff.changed(files, edited)
                .forEach(path -> changed.put(
                        path, edited.get(path).flatMap(RepositoryListing::text).orElse("")));
        // A check that limits what is changed must notice a deletion too.
        List<String> deleted = CommitDiff.deleted(files, edited);
        deleted.forEach(path -> changed.put(path, ""));
        observation.put("deleted", deleted);
        observation.put("changed", changed);
        Map<String, List<String>> removed = new TreeMap<>();
        changed.forEach((path, text) -> removed.put(path, linesGone(path, text)));
        observation.put("removed", removed);
        ContainerProbes probes = environment.probes();
        if (probes != null) {
            observation.put(
                    ContainerProbes.NAME,
                    latest.failure() == null
                            ? probes.observe(edited, observation.getOrDefault("compose", Map.of()), trial)
                            : probes.notRun("there is no valid commit"));
        }
        observation.put(CommitScores.KEY, new CommitScores(environment, files, base, latest).all());
        return observation;
    }

    private List<String> linesGone(String path, String text) {
        Set<String> kept = text.lines().collect(Collectors.toSet());
        return files.get(path)
                .flatMap(RepositoryListing::text)
                .orElse("")
                .lines()
                .filter(line -> !line.isBlank() && !kept.contains(line))
                .toList();
    }

    /** The commands of a trial's checks share one copy of the edited files, which the first of them makes. */
    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        if (scratch == null) {
            scratch = environment.sandbox().open(trial);
            scratch.folder(WORK).write(edited());
        }
        return scratch.runScript(scratch.folder(WORK), script, input, timeLimit);
    }

    @Override
    public Optional<byte[]> read(String path) {
        return scratch == null
                ? CommitApplier.within(path).flatMap(edited()::get).map(FileTree.Entry::content)
                : scratch.folder(WORK).read(path);
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }

    private FileTree edited() {
        return requireNonNullElse(latest.files(), files);
    }
}
