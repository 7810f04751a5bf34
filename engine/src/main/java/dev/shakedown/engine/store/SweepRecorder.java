package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes what a running sweep's trials do. Thread-safe. */
public final class SweepRecorder implements TrialEvent.Listener, AutoCloseable {
    private static final int LONGEST_REASON = 2_000;

    private final BatchWriter writer;
    private final Secrets secrets;

    SweepRecorder(BatchWriter writer, Secrets secrets) {
        this.writer = writer;
        this.secrets = secrets;
    }

    @Override
    public void on(TrialEvent event) {
        if (event instanceof TrialEvent.Finished(TrialKey key, TrialResult result)) {
            writer.add(
                    summary(key, result),
                    InsertStatement.BODY.of(
                            key.model(),
                            key.task(),
                            key.repeat(),
                            BodyFormat.writeChecks(result.outcome().checks()),
                            BodyFormat.writeWork(result.work()),
                            BodyFormat.writeTranscript(result.transcript(), secrets::mask)));
        }
    }

    /**
     * One try at a question.
     *
     * @param sequence counts the trial's tries, and place its questions
     * @param reserved the most that it can cost in USD, if that is known
     */
    public record Call(
            TrialKey key, int sequence, int place, @Nullable BigDecimal reserved) {}

    /** Returns when the call is in the ledger. */
    public void sending(Call call, ModelRole role, byte[] requestHash) throws InterruptedException {
        awaitDurable(writer.add(row(call, role, requestHash)));
    }

    /** The same for an agent's call, whose sender sees every delay. It does not wait for others to share its transaction. */
    public void sendingAtOnce(Call call, ModelRole role, byte[] requestHash) throws InterruptedException {
        Future<Void> written = writer.add(row(call, role, requestHash));
        writer.hurry();
        awaitDurable(written);
    }

    /** Copies another sweep's reply into the ledger, so that this sweep stands without that one. */
    public void reused(Call call, ModelRole role, CallLedger.Entry entry) {
        ModelReply reply = entry.reply();
        writer.add(
                row(call, role, HexFormat.of().parseHex(entry.requestHash())),
                result(call, "reused", reply.cost(), null, MessageFormat.write(reply, entry.replayKey())));
    }

    private static InsertStatement.Values row(Call call, ModelRole role, byte[] requestHash) {
        TrialKey key = call.key();
        return InsertStatement.CALL.of(
                key.model(),
                key.task(),
                key.repeat(),
                call.sequence(),
                call.place(),
                Texts.label(role),
                Buffer.buffer(requestHash),
                SqlRunner.amount(call.reserved()));
    }

    /** @param replayKey as in {@link CallLedger.Entry} */
    public void replied(Call call, ModelReply reply, @Nullable String replayKey) {
        end(call, "replied", reply.cost(), null, MessageFormat.write(reply, replayKey));
    }

    public void refused(Call call, String reason) {
        end(call, "refused", BigDecimal.ZERO, reason(reason), null);
    }

    public void lost(Call call, @Nullable BigDecimal cost, String reason) {
        end(call, "lost", cost, reason(reason), null);
    }

    /** Returns when the resource is in the ledger. */
    public Trial.Lease lease(TrialKey key, String kind, String handle) throws InterruptedException {
        Trial.Lease lease = () -> writer.add(InsertStatement.RELEASE.of(kind, handle));
        try {
            awaitDurable(writer.add(InsertStatement.LEASE.of(key.model(), key.task(), key.repeat(), kind, handle)));
        } catch (InterruptedException | TrialAbandoned e) {
            lease.close();
            throw e;
        }
        return lease;
    }

    /**
     * Gives up a worker's claim on a trial, and returns when all that the trial recorded is written.
     *
     * @return false if its result, if it had one, may not have been stored
     */
    public boolean release(TrialKey key) {
        Future<Void> written = writer.add(InsertStatement.UNCLAIM.of(key.model(), key.task(), key.repeat()));
        return Await.awaitUninterruptibly(written.map(true).otherwise(false)) && !writer.revoked();
    }

    /** Whether the database is away, so that no trial should start. */
    public boolean stalled() {
        return writer.stalled();
    }

    /** Why the database turned a row down. The sweep must stop then. */
    public Optional<String> refusal() {
        return writer.refusal();
    }

    /** Returns when everything is written. */
    @Override
    public void close() throws InterruptedException {
        writer.close();
    }

    private void end(
            Call call, String ending, @Nullable BigDecimal cost, @Nullable String reason, @Nullable Buffer reply) {
        writer.add(result(call, ending, cost, reason, reply));
    }

    private static InsertStatement.Values result(
            Call call, String ending, @Nullable BigDecimal cost, @Nullable String reason, @Nullable Buffer reply) {
        TrialKey key = call.key();
        return InsertStatement.CALL_RESULT.of(
                key.model(),
                key.task(),
                key.repeat(),
                call.sequence(),
                ending,
                SqlRunner.amount(cost),
                SqlRunner.amount(call.reserved()),
                reason,
                reply);
    }

    private void awaitDurable(Future<Void> written) throws InterruptedException {
        if (Await.await(written.map(false).otherwise(true))) {
            throw new TrialAbandoned(TrialAbandoned.Reason.NOT_RECORDED, "the database refused a write");
        }
        if (writer.revoked()) {
            throw new TrialAbandoned(TrialAbandoned.Reason.LEASE_REVOKED, "its trials have gone to other workers");
        }
    }

    private InsertStatement.Values summary(TrialKey key, TrialResult result) {
        TrialUsage effort = result.effort();
        TokenUsage usage = effort.usage();
        FailureColumns failure = FailureColumns.of(result.outcome().failure(), this::reason);
        Submission submission =
                result.work() == null ? Submission.of("") : result.work().submission();
        return InsertStatement.TRIAL.of(
                key.model(),
                key.task(),
                key.repeat(),
                effort.turns(),
                submission.repairs(),
                usage.inputTokens(),
                usage.outputTokens(),
                usage.cacheReadTokens(),
                usage.cacheWriteTokens(),
                usage.reasoningTokens(),
                effort.modelTime().toMillis(),
                result.elapsed().toMillis(),
                Texts.label(result.outcome().status()),
                failure.blame(),
                failure.cause(),
                failure.reason(),
                submission.stage(),
                SqlRunner.text(Texts.abridge(effort.servedBy(), LONGEST_REASON)),
                scores(result.outcome()),
                SqlRunner.amount(effort.cost()),
                failure.check(),
                failure.circumstance());
    }

    static @Nullable String scores(TrialOutcome outcome) {
        return outcome.scores().isEmpty() ? null : Json.write(outcome.scores());
    }

    private String reason(String text) {
        return SqlRunner.text(Texts.abridge(secrets.mask(text), LONGEST_REASON));
    }
}
