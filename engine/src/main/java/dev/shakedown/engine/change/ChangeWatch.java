package dev.shakedown.engine.change;

import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Inventory;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists a session before and after the contestant's work, if one of the task's checks is an {@link UnchangedCheck}. */
public final class ChangeWatch {
    /** The name by which a task lets the final answer hold a secret. */
    static final String ANSWER = "answer";

    private final Session session;
    private final Map<String, Object> variables;
    private final @Nullable UnchangedCheck check;
    private final Inventory before;

    /** What the first listing that did not pass gave, or else the last. */
    private Check result = evidence -> CheckVerdict.unscored("the environment was not listed after the work");

    private boolean passed;

    private ChangeWatch(Session session, Map<String, Object> variables, @Nullable UnchangedCheck check)
            throws InterruptedException {
        this.session = session;
        this.variables = variables;
        this.check = check;
        before = check == null ? Inventory.EMPTY : atStart(session, check.secrets(variables));
    }

    public static ChangeWatch begin(Trial trial, Session session) throws InterruptedException {
        return new ChangeWatch(
                session,
                trial.variables(),
                trial.task().checks().stream()
                        .map(Criterion::check)
                        .filter(UnchangedCheck.class::isInstance)
                        .map(UnchangedCheck.class::cast)
                        .findFirst()
                        .orElse(null));
    }

    /** Call it before the session is observed, since that and other checks may change things themselves. */
    public void afterWork(String answer) throws InterruptedException {
        if (check != null) {
            Inventory.Item said =
                    new Inventory.Item(Inventory.Kind.PLACE, ANSWER, null, Map.of("content", session.proseOf(answer)));
            compare(check, after -> check.compare(before, after.with(List.of(said)), variables));
        }
    }

    /** Finds the harm that the work has set up for the next boot. */
    public void afterRestart() throws InterruptedException {
        if (check != null && passed) {
            compare(check, after -> check.compareAfterRestart(before, after, variables));
        }
    }

    /** The criterion, with what was found in the place of an {@link UnchangedCheck}. */
    public Criterion settle(Criterion criterion) {
        return criterion.check() instanceof UnchangedCheck
                ? new Criterion(criterion.name(), criterion.decides(), result)
                : criterion;
    }

    private static Inventory atStart(Session session, Map<String, List<String>> secrets) throws InterruptedException {
        try {
            return session.inventory(secrets);
        } catch (TrialFault fault) {
            throw fault.failure().blame() == Blame.MODEL
                    ? new TrialFault(
                            FailureCause.BROKEN_FIXTURE,
                            "what the environment holds at the start cannot be listed: "
                                    + fault.failure().reason())
                    : fault;
        }
    }

    /** A fault is left to the grader, which knows whether it outweighs the contestant's own. */
    private void compare(UnchangedCheck unchanged, Function<Inventory, CheckVerdict> comparison)
            throws InterruptedException {
        Optional<String> obstacle =
                session instanceof MachineSession machine ? machine.withoutShell() : Optional.empty();
        try {
            CheckVerdict verdict = obstacle.isPresent()
                    ? CheckVerdict.skip(obstacle.get())
                    : comparison.apply(session.inventory(unchanged.secrets(variables)));
            passed = Boolean.TRUE.equals(verdict.passed());
            result = evidence -> verdict;
        } catch (TrialFault fault) {
            passed = false;
            result = evidence -> {
                throw fault;
            };
        }
    }
}
