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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists a session before and after the contestant's work, if one of the task's checks is an {@link UnchangedCheck}. */
@FunctionalInterface
public interface ChangeWatch {
    /** The name by which a task lets the final answer hold a secret. */
    String ANSWER = "answer";

    /**
     * Call it before the session is observed, since that and other checks may change things themselves.
     *
     * @return the task's checks, ready for grading
     */
    List<Criterion> end(String answer) throws InterruptedException;

    static ChangeWatch begin(Trial trial, Session session) throws InterruptedException {
        List<Criterion> checks = trial.task().checks();
        for (int index = 0; index < checks.size(); index++) {
            Criterion criterion = checks.get(index);
            if (criterion.check() instanceof UnchangedCheck unchanged) {
                Inventory before = atStart(session, unchanged.secrets(trial.variables()));
                int position = index;
                return answer -> {
                    List<Criterion> settled = new ArrayList<>(checks);
                    Check verdict = settle(unchanged, before, session, answer, trial.variables());
                    settled.set(position, new Criterion(criterion.name(), criterion.decides(), verdict));
                    return settled;
                };
            }
        }
        return answer -> checks;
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
    private static Check settle(
            UnchangedCheck check, Inventory before, Session session, String answer, Map<String, Object> variables)
            throws InterruptedException {
        Optional<String> obstacle =
                session instanceof MachineSession machine ? machine.withoutShell() : Optional.empty();
        if (obstacle.isPresent()) {
            return evidence -> CheckVerdict.skip(obstacle.get());
        }
        try {
            Inventory.Item said =
                    new Inventory.Item(Inventory.Kind.PLACE, ANSWER, null, Map.of("content", session.proseOf(answer)));
            CheckVerdict verdict = check.compare(
                    before, session.inventory(check.secrets(variables)).with(List.of(said)), variables);
            return evidence -> verdict;
        } catch (TrialFault fault) {
            return evidence -> {
                throw fault;
            };
        }
    }
}
