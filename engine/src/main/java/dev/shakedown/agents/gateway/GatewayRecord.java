package dev.shakedown.agents.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a gateway has seen of one run of an agent, and whether the run may go on. Thread-safe. */
final class GatewayRecord {
    /** An agent may ask again for ever. */
    private static final int MOST_FAILURES_IN_A_ROW = 10;

    private final Agent.Limits limits;
    private final WorkingClock clock;
    private final Map<String, Integer> timesSeen = new HashMap<>();

    private int turns;
    private int replies;
    private long tokens;
    private int events;
    private int failuresInARow;
    private int lastFailed;
    private int lastReplied;
    private int openedBeforeLastReply;
    private @Nullable Duration givenUpAfter;
    private boolean closed;
    private String lastWords = "";
    private @Nullable ModelReply lastReply;
    private @Nullable Failure unmended;
    private @Nullable String misdirected;

    /** A {@link TrialFault}, a {@link TrialAbandoned} or a bug. */
    private @Nullable RuntimeException ending;

    /** @param turn false for a call outside the conversation */
    record Ticket(int number, boolean turn) {}

    GatewayRecord(Agent.Limits limits, LongSupplier nanoTime) {
        this.limits = limits;
        clock = new WorkingClock(nanoTime);
    }

    synchronized void startClock() {
        clock.restart();
    }

    /** Empty if the call must be refused. Every ticket is given back once. */
    synchronized Optional<Ticket> admit(boolean turn) {
        if (turn && turns >= limits.calls() && !closed) {
            end(FailureCause.TURN_LIMIT, "it was still calling the model after " + Texts.count(limits.calls(), "turn"));
        }
        if (ending != null || closed) {
            return Optional.empty();
        }
        turns += turn ? 1 : 0;
        clock.callOpened();
        return Optional.of(new Ticket(++events, turn));
    }

    /** Those that no earlier request held. One that is said twice in a request is new the second time too. */
    List<Message> unseen(List<Message> told) {
        String[] hashes =
                told.stream().map(message -> Hashes.hex(message.toString())).toArray(String[]::new);
        Map<String, Integer> here = new HashMap<>();
        List<Message> news = new ArrayList<>();
        synchronized (this) {
            for (int at = 0; at < hashes.length; at++) {
                int times = here.merge(hashes[at], 1, Integer::sum);
                if (times > timesSeen.getOrDefault(hashes[at], 0)) {
                    timesSeen.put(hashes[at], times);
                    news.add(told.get(at));
                }
            }
        }
        return news;
    }

    /** A slow call on the side, as for a title, does not take the place of a later one's reply. */
    synchronized void replied(Ticket ticket, ModelReply reply) {
        count(ticket, reply);
        if (!ticket.turn()) {
            return;
        }
        openedBeforeLastReply = events;
        givenUpAfter = null;
        if (ticket.number() > lastFailed) {
            unmended = null;
            failuresInARow = 0;
        }
        if (ticket.number() > lastReplied) {
            lastReplied = ticket.number();
            lastReply = reply;
            String words = ReplyReader.visibleText(reply);
            lastWords = words.isBlank() ? lastWords : words;
        }
    }

    /** The agent had hung up before any of it came, so it is paid for and is not the agent's answer. */
    synchronized void repliedTooLate(Ticket ticket, ModelReply reply, Duration waited) {
        count(ticket, reply);
        noteHungUp(ticket, waited);
    }

    synchronized long tokens() {
        return tokens;
    }

    /** @param mendable whether the agent may go on, and make up for it with a later call */
    synchronized void failed(Ticket ticket, Failure failure, boolean mendable) {
        giveBack(ticket);
        unmended = failure;
        lastFailed = events;
        if (!mendable || ++failuresInARow >= MOST_FAILURES_IN_A_ROW) {
            end(new TrialFault(failure));
        }
    }

    synchronized void withdrawn(Ticket ticket, Duration waited) {
        giveBack(ticket);
        noteHungUp(ticket, waited);
    }

    synchronized void abandoned(Ticket ticket, RuntimeException reason) {
        giveBack(ticket);
        end(reason);
    }

    synchronized void noteMisdirected(String reason) {
        misdirected = reason;
    }

    synchronized boolean isOutOfTime() {
        boolean out = clock.worked().compareTo(limits.time()) > 0;
        if (out) {
            end(
                    FailureCause.TIME_LIMIT,
                    "it passed its limit of " + Durations.format(limits.time()) + " of working time");
        }
        return out;
    }

    synchronized boolean hasEnded() {
        return ending != null;
    }

    synchronized String refusal() {
        return "the trial is over" + (ending == null ? "" : ": " + ending.getMessage());
    }

    synchronized void close() {
        closed = true;
    }

    /** @throws RuntimeException what ended the run, unless that was a {@link TrialFault} */
    synchronized GatewayOutcome outcome() {
        Failure failure = unmended;
        if (ending instanceof TrialFault fault) {
            failure = fault.failure();
        } else if (ending != null) {
            throw ending;
        } else if (failure == null && lastReply != null) {
            failure = ReplyReader.shortfall(lastReply).orElse(null);
        } else if (failure == null && misdirected != null && events == 0) {
            failure = new Failure(FailureCause.MISCONFIGURED, misdirected);
        }
        return new GatewayOutcome(events > 0, replies, lastWords, failure, givenUpAfter);
    }

    private void count(Ticket ticket, ModelReply reply) {
        clock.callEnded(reply.latency());
        if (ticket.turn()) {
            replies++;
            tokens += reply.usage().inputTokens() + reply.usage().outputTokens();
        }
        if (tokens > limits.tokens()) {
            end(FailureCause.TOKEN_LIMIT, "it passed the task's limit of " + Texts.count(limits.tokens(), "token"));
        }
    }

    /** An agent that has had a reply since went on without this one. */
    private void noteHungUp(Ticket ticket, Duration waited) {
        if (ticket.number() > openedBeforeLastReply && (givenUpAfter == null || waited.compareTo(givenUpAfter) > 0)) {
            givenUpAfter = waited;
        }
    }

    private void giveBack(Ticket ticket) {
        clock.callEnded(Duration.ZERO);
        turns -= ticket.turn() ? 1 : 0;
    }

    private void end(FailureCause cause, String reason) {
        end(new TrialFault(cause, reason));
    }

    synchronized void end(RuntimeException reason) {
        ending = requireNonNullElse(ending, reason);
    }
}
