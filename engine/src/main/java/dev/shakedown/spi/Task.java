package dev.shakedown.spi;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A problem, where it is solved, and how it is graded. Its texts may hold {@link Placeholders}.
 *
 * @param id unique within the suite
 * @param wordings ways to ask the same thing, of which a trial gets one; never empty
 * @param files what the model is given
 * @param hidden what set-up, services and checks are given, and the model never
 * @param needs the task whose reference solution this one starts from
 * @param fingerprint worked out when asked for, since most uses of a task have no need of it
 * @param environmentKind the {@code type} of its environment
 * @param toolServers whose tools the tool loop offers beside the environment's
 */
public record Task(
        String suite,
        String id,
        List<String> wordings,
        List<String> hints,
        List<String> tags,
        Map<String, Variable> variables,
        FileTree files,
        FileTree hidden,
        @Nullable Task needs,
        Environment environment,
        Solver solver,
        List<Criterion> checks,
        @Nullable Solution solution,
        List<Solution> wrong,
        Supplier<Fingerprint> fingerprint,
        String environmentKind,
        ValidationPlan validation,
        List<ToolServer> toolServers) {
    /** The kind of {@link Environment#NONE}. */
    public static final String NO_ENVIRONMENT = "none";

    /**
     * @param problem a hash of all that the model can see
     * @param checks a hash of the checks alone
     */
    public record Fingerprint(String problem, String checks) {}

    /** A task that is validated by its reference and its wrong solutions alone, and names no servers. */
    public Task(
            String suite,
            String id,
            List<String> wordings,
            List<String> hints,
            List<String> tags,
            Map<String, Variable> variables,
            FileTree files,
            FileTree hidden,
            @Nullable Task needs,
            Environment environment,
            Solver solver,
            List<Criterion> checks,
            @Nullable Solution solution,
            List<Solution> wrong,
            Supplier<Fingerprint> fingerprint,
            String environmentKind) {
        this(
                suite,
                id,
                wordings,
                hints,
                tags,
                variables,
                files,
                hidden,
                needs,
                environment,
                solver,
                checks,
                solution,
                wrong,
                fingerprint,
                environmentKind,
                ValidationPlan.NONE,
                List.of());
    }

    /** The first wording, which stands for the task. */
    public String prompt() {
        return wordings.getFirst();
    }

    /** The same problem and checks, met in another way. */
    public Task with(Environment otherEnvironment, Solver otherSolver) {
        return copy(otherEnvironment, otherSolver, checks, hidden, fingerprint, toolServers);
    }

    /** The same problem and hashes, with these checks standing in for its own. */
    public Task with(List<Criterion> others) {
        return copy(environment, solver, others, hidden, fingerprint, toolServers);
    }

    /** The same problem, with the checks, the hidden files and the hashes of an edited copy. */
    public Task withChecksOf(Task edited) {
        return copy(environment, solver, edited.checks, edited.hidden, edited.fingerprint, toolServers);
    }

    public Task withToolServers(List<ToolServer> servers) {
        return copy(environment, solver, checks, hidden, fingerprint, servers);
    }

    private Task copy(
            Environment environment,
            Solver solver,
            List<Criterion> checks,
            FileTree hidden,
            Supplier<Fingerprint> fingerprint,
            List<ToolServer> toolServers) {
        return new Task(
                suite,
                id,
                wordings,
                hints,
                tags,
                variables,
                files,
                hidden,
                needs,
                environment,
                solver,
                checks,
                solution,
                wrong,
                fingerprint,
                environmentKind,
                validation,
                toolServers);
    }

    public String problemHash() {
        return fingerprint.get().problem();
    }

    public String checksHash() {
        return fingerprint.get().checks();
    }

    /** How many of its checks ask the judge. */
    public long judgedChecks() {
        return checks.stream().filter(criterion -> criterion.check().judged()).count();
    }

    /** The calls that one trial makes to a judge whose replies are clear. */
    public long judgeCalls() {
        return checks.stream()
                .mapToLong(criterion -> criterion.check().judgeCalls())
                .sum();
    }

    /** Draws a value for a trial: a {@code String} or a {@code Long}. */
    @FunctionalInterface
    public interface Variable {
        Object draw(RandomGenerator random);

        /** Names the random numbers that it draws from. Variables that share them are drawn together. */
        default String source(String name) {
            return name;
        }
    }
}
