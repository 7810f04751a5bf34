package dev.shakedown.ui.opsagent;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.runtime.egress.EgressPolicy;
import dev.shakedown.runtime.egress.TaskHosts;
import dev.shakedown.runtime.workspace.CommitConflict;
import dev.shakedown.runtime.workspace.DataFolder;
import dev.shakedown.runtime.workspace.DataWorkspace;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.runtime.workspace.FolderCommit;
import dev.shakedown.runtime.workspace.ReplacedFolders;
import dev.shakedown.runtime.workspace.ScratchRecords;
import dev.shakedown.runtime.workspace.SqliteFiles;
import dev.shakedown.runtime.workspace.UnsafeChange;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.input.Durations;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does tasks on one data folder, each in a workspace of its own. Lines appended to a file unread are merged.
 * After any other conflict the later task is done again on the new state, unless it has reached a host. Thread-safe.
 */
public final class OperationsAgent implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OperationsAgent.class);
    private static final int AT_ONCE = 32;
    private static final int MOST_TOKENS = 1_000_000;
    private static final int OUTPUT_LIMIT = 8_000;

    /** Work is stopped early by this share of the time limit, so that the answer still comes within it. */
    private static final int MARGIN = 40;

    private final DataWorkspaces workspaces;
    private final DataFolder data;
    private final ReplacedFolders history;
    private final EgressPolicy policy;
    private final Supplier<Contestant> contestant;
    private final Duration timeLimit;
    private final ScratchRecords records;
    private final ResourcePool running = new ResourcePool("agent", AT_ONCE);
    private final AtomicLong arrivals = new AtomicLong();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    /** @param contestant is asked anew for each task */
    public OperationsAgent(
            DataWorkspaces workspaces,
            Path data,
            ReplacedFolders history,
            EgressPolicy policy,
            Supplier<Contestant> contestant,
            Duration timeLimit) {
        this.workspaces = workspaces;
        this.data = new DataFolder(data);
        this.history = history;
        this.policy = policy;
        this.contestant = contestant;
        this.timeLimit = timeLimit;
        this.records = workspaces.leases();
    }

    DataFolder data() {
        return data;
    }

    /** Empty if there is no such file in /data. */
    Optional<DataFileDownload> download(String name) throws IOException {
        return DataFileDownload.open(data, name, workspaces.scratchParent());
    }

    /** Undoes a commit that a kill cut short, and says whether there was one. */
    public boolean recover() throws IOException, InterruptedException {
        return FolderCommit.recover(data, history.root());
    }

    /** The future never fails. It completes before the workspace is cleared away. */
    Future<RequestResult> submit(Vertx vertx, String task) {
        Promise<RequestResult> promise = Promise.promise();
        TaskHosts hosts = new TaskHosts(task);
        Consumer<RequestResult> answer = result -> promise.tryComplete(result.with(
                hosts.reached(), result.replaced() == null ? List.of() : history.makeRoom(result.replaced())));
        long seniority = arrivals.incrementAndGet();
        long deadline =
                System.nanoTime() + timeLimit.minus(timeLimit.dividedBy(MARGIN)).toNanos();
        threads.execute(() -> {
            Thread worker = Thread.currentThread();
            long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            long timer = vertx.setTimer(Math.max(1, left), id -> worker.interrupt());
            try (ResourcePool.Permit permit = running.acquire(1, seniority)) {
                run(task, seniority, hosts, answer);
            } catch (InterruptedException | ClosedByInterruptException e) {
                answer.accept(stopped());
            } catch (CommitConflict e) {
                answer.accept(RequestResult.collided(e.getMessage()
                        + (hosts.reached().isEmpty()
                                ? ""
                                : ", and the task was not done again because that would repeat its requests to "
                                        + String.join(", ", hosts.reached()))));
            } catch (UnsafeChange e) {
                answer.accept(RequestResult.collided(String.valueOf(e.getMessage())));
            } catch (TrialFault fault) {
                answer.accept(RequestResult.of(fault.failure()));
            } catch (IOException e) {
                answer.accept(RequestResult.of(DataWorkspace.lost(e).failure()));
            } catch (RuntimeException e) {
                LOG.error("A task failed", e);
            } finally {
                vertx.cancelTimer(timer);
                answer.accept(RequestResult.failed("the agent met a fault of its own; see its log"));
            }
        });
        return promise.future();
    }

    /** The last try has the folder to itself, so only another program can still get in its way. */
    private void run(String task, long seniority, TaskHosts hosts, Consumer<RequestResult> answer)
            throws IOException, InterruptedException {
        Set<Path> contested = new HashSet<>();
        RememberedReplies replies = new RememberedReplies();
        Supplier<RequestTrial> newTrial = () -> new RequestTrial(task, seniority, contestant.get(), records, replies);
        boolean shared = true;
        for (int tries = 1; shared; tries++) {
            try {
                attempt(newTrial.get(), hosts, contested, answer);
                return;
            } catch (CommitConflict conflict) {
                if (!hosts.reached().isEmpty()) {
                    throw conflict;
                }
                conflict.paths().forEach(path -> contested.add(SqliteFiles.databaseOf(path)));
                shared = tries == 1 && conflict.mayMerge();
            }
        }
        data.turn().lockInterruptibly();
        try {
            attempt(newTrial.get(), hosts, contested, answer);
        } finally {
            data.turn().unlock();
        }
    }

    private void attempt(RequestTrial trial, TaskHosts hosts, Set<Path> contested, Consumer<RequestResult> answer)
            throws IOException, InterruptedException {
        try (DataWorkspace workspace =
                workspaces.open(trial, data, history.root(), policy, hosts, contested, timeLimit)) {
            String message = "";
            RequestResult failure;
            try {
                Submission submission = new ToolLoopSolver(trial.maxIterations(), timeLimit, MOST_TOKENS, OUTPUT_LIMIT)
                        .solve(trial, workspace);
                message = submission.answer();
                failure = submission.failure() == null ? null : RequestResult.of(submission.failure());
            } catch (TrialFault fault) {
                failure = RequestResult.of(fault.failure());
            } catch (InterruptedException e) {
                failure = stopped();
            }
            // Forbidden work decides the answer, however the conversation ended.
            DataWorkspace.Outcome finished = workspace.finish(failure == null);
            answer.accept(
                    finished.forbidden().isEmpty()
                            ? requireNonNullElse(failure, RequestResult.done(message, finished.commit()))
                            : RequestResult.forbidden(finished.forbidden()));
        }
    }

    private RequestResult stopped() {
        return RequestResult.failed(
                threads.isShutdown()
                        ? "the agent is shutting down"
                        : "the task was not done within " + Durations.format(timeLimit));
    }

    /** Stops the tasks under way, and waits until their workspaces are gone. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }
}
