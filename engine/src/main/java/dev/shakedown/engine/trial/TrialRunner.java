package dev.shakedown.engine.trial;

import dev.shakedown.engine.change.ChangeWatch;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.TrialOutcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs trials, each from top to bottom on the caller's thread. */
public final class TrialRunner {
    private static final Logger LOG = LoggerFactory.getLogger(TrialRunner.class);

    private final TrialRules rules;
    private final @Nullable Contestant judge;
    private final TrialEvent.Listener listener;

    public TrialRunner(TrialRules rules, @Nullable Contestant judge, TrialEvent.Listener listener) {
        this.rules = rules;
        this.judge = judge;
        this.listener = listener;
    }

    /** @throws TrialAbandoned if it ends with no result. Its environment is closed by then, as after an interruption. */
    public TrialResult run(TrialAssignment assignment, TrialJournal journal) throws InterruptedException {
        listener.on(new TrialEvent.Started(assignment.key()));
        long start = System.nanoTime();
        RunningTrial trial = new RunningTrial(assignment, rules, judge, journal, listener);
        Graded graded;
        try {
            graded = attempt(trial);
        } catch (InterruptedException | TrialAbandoned e) {
            listener.on(new TrialEvent.Abandoned(assignment.key()));
            throw e;
        }
        Transcript transcript = trial.transcript();
        TrialUsage effort = TrialUsage.of(
                transcript, assignment.contestant().price(TokenUsage.NONE).isPresent());
        TrialResult result = new TrialResult(
                graded.outcome(), graded.work(), effort, transcript, Duration.ofNanos(System.nanoTime() - start));
        listener.on(new TrialEvent.Finished(assignment.key(), result));
        return result;
    }

    /** Why a task's trials must be skipped. It is known before any model is paid for them. */
    public static Optional<String> skipReason(Task task, @Nullable Contestant judge) {
        return judge == null && task.judgedChecks() > 0
                ? Optional.of(RunningTrial.NO_JUDGE)
                : task.environment().skipReason();
    }

    private record Graded(TrialOutcome outcome, @Nullable GradableWork work) {}

    private Graded attempt(RunningTrial trial) throws InterruptedException {
        Failure failure;
        try {
            Environment environment = trial.task().environment();
            Optional<String> skipReason = skipReason(trial.task(), judge);
            if (skipReason.isEmpty()) {
                return holding(environment.claims(), trial);
            }
            failure = new Failure(FailureCause.UNSUPPORTED, skipReason.get());
        } catch (TrialAbandoned abandoned) {
            throw abandoned;
        } catch (TrialFault fault) {
            failure = fault.failure();
        } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            trial.attach("harness-error.txt", trace.toString());
            failure = new Failure(FailureCause.BUG, bug.toString());
        }
        // An interruption can surface as a closed channel or a killed command, which is nobody's failure.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return new Graded(TrialOutcome.of(failure), null);
    }

    private static Graded holding(List<ResourcePool.Claim> claims, RunningTrial trial) throws InterruptedException {
        if (claims.isEmpty()) {
            return solveAndGrade(trial);
        }
        ResourcePool.Claim claim = claims.getFirst();
        try (ResourcePool.Permit permit = claim.pool().acquire(claim.units(), trial.seniority())) {
            return holding(claims.subList(1, claims.size()), trial);
        }
    }

    private static Graded solveAndGrade(RunningTrial trial) throws InterruptedException {
        Task task = trial.task();
        Session session = task.environment().open(trial);
        try {
            ChangeWatch watch = ChangeWatch.begin(trial, session);
            Submission submission = task.solver().solve(trial, session);
            watch.afterWork(submission.answer());
            Evidence unobserved = new GradableWork(submission, Map.of(), trial.variables()).evidence(session, trial);
            List<Criterion> checks = new ArrayList<>();
            for (Criterion criterion : task.checks()) {
                checks.add(criterion.check().beforeRestart() ? runNow(criterion, unobserved) : criterion);
            }
            Map<String, Object> observation;
            try {
                observation = trial.withToolCalls(session.observe());
            } catch (TrialFault fault) {
                throw submission.failure() == null ? fault : new TrialFault(submission.failure());
            }
            if (task.environment().restartsBeforeChecks()) {
                watch.afterRestart();
            }
            checks.replaceAll(watch::settle);
            GradableWork work = new GradableWork(submission, observation, trial.variables());
            return new Graded(Grader.grade(checks, work, session, trial), work);
        } finally {
            close(session, trial);
        }
    }

    /** A fault is left to the grader, like the verdict. */
    private static Criterion runNow(Criterion criterion, Evidence evidence) throws InterruptedException {
        Check result;
        try {
            CheckVerdict verdict = criterion.check().check(evidence);
            result = later -> verdict;
        } catch (TrialFault fault) {
            result = later -> {
                throw fault;
            };
        }
        return new Criterion(criterion.name(), criterion.decides(), result);
    }

    /** A grade stands even if cleanup fails: what is left stays in the ledger of resources. */
    private static void close(Session session, RunningTrial trial) {
        try (session) {
            trial.stopToolServers();
        } catch (RuntimeException e) {
            LOG.warn("could not clean up after a trial of {}: {}", trial.task().id(), e.getMessage());
        }
    }
}
