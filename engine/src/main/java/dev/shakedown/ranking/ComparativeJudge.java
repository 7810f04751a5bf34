package dev.shakedown.ranking;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Message;
import dev.shakedown.core.Model;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import dev.shakedown.core.Usage;
import dev.shakedown.solver.Replies;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.sweep.Consultations;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts contests to a judge, one call each. */
public record ComparativeJudge(Store store, Sweep sweep, Contestant judge) {
    private static final String AGAIN =
            "Your scores could not be read. Reply with the JSON object alone, with every score of every attempt.";
    private static final int CALLS_AT_ONCE = 8;
    private static final int CHARACTERS_A_TOKEN = 4;
    private static final int LIKELY_TOKENS_AN_ATTEMPT = 150;

    /**
     * In USD, without retries.
     *
     * @param likely null without a price
     * @param most null without a price and an output cap
     */
    public record Quote(
            @Nullable BigDecimal likely, @Nullable BigDecimal most) {}

    public Quote quote(List<Contest> contests) throws InterruptedException {
        Optional<BigDecimal> likely = Optional.of(BigDecimal.ZERO);
        Optional<BigDecimal> most = Optional.of(BigDecimal.ZERO);
        for (Contest contest : contests) {
            Request request = Brief.of(store, sweep, contest).request();
            long characters = request.messages().stream()
                    .mapToLong(message -> message.text().length())
                    .sum();
            int output = Math.min(
                    LIKELY_TOKENS_AN_ATTEMPT * contest.trials().size(),
                    judge.outputCap().orElse(Integer.MAX_VALUE));
            Usage usage = new Usage(Math.ceilDiv(characters, CHARACTERS_A_TOKEN), output, 0, 0, 0);
            likely = likely.flatMap(sum -> judge.price(usage).map(sum::add));
            most = most.flatMap(sum -> judge.ceiling(request).map(sum::add));
        }
        return new Quote(likely.orElse(null), most.orElse(null));
    }

    /**
     * An interruption leaves the thread's flag set and the other contests unranked, so nothing paid for is lost.
     *
     * @param budget as for {@link Consultations}
     * @throws UserError if another process is at work on the sweep
     */
    public Rankings rank(List<Contest> contests, @Nullable BigDecimal budget) throws InterruptedException {
        boolean interrupted = false;
        try (Attempt attempt = store.begin(sweep)) {
            Ledger.Account before = Consultations.account(store, sweep);
            List<Future<Ranking>> calls;
            try (Consultations books = new Consultations(store, sweep, attempt, budget)) {
                // Closing waits, and on an interruption passes it on to the calls.
                try (ExecutorService threads = Executors.newFixedThreadPool(CALLS_AT_ONCE)) {
                    calls = contests.stream()
                            .map(contest -> threads.submit(() ->
                                    books.consult(judge, contest.trials().getFirst(), model -> rank(contest, model))))
                            .toList();
                }
                interrupted = Thread.interrupted();
            }
            Ledger.Account spent = Consultations.account(store, sweep).since(before);
            boolean unknown = spent.unpriced() > 0
                    || (spent.lost() > 0 && judge.ceiling(Request.of()).isEmpty());
            return new Rankings(
                    sweep,
                    judge.name(),
                    IntStream.range(0, contests.size())
                            .mapToObj(index -> outcome(contests.get(index), calls.get(index)))
                            .toList(),
                    Math.toIntExact(spent.calls() - spent.refused()),
                    unknown ? null : spent.cost());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static Ranking outcome(Contest contest, Future<Ranking> call) {
        if (call.state() == Future.State.SUCCESS) {
            return call.resultNow();
        }
        Throwable failure = call.state() == Future.State.FAILED ? call.exceptionNow() : null;
        if (failure instanceof Fault) {
            return Ranking.failed(contest, String.valueOf(failure.getMessage()));
        }
        return Ranking.failed(
                contest,
                failure == null || failure instanceof InterruptedException ? "it was interrupted" : failure.toString());
    }

    private Ranking rank(Contest contest, Model model) throws InterruptedException {
        Brief brief = Brief.of(store, sweep, contest);
        String said = words(model.reply(brief.request()));
        List<Scores> scores;
        try {
            scores = Scores.read(said, brief.labels());
        } catch (Fault unclear) {
            List<Message> messages = new ArrayList<>(brief.request().messages());
            messages.add(Message.assistant(said.isEmpty() ? "(no answer)" : said));
            messages.add(Message.user(AGAIN));
            scores = Scores.read(words(model.reply(new Request(messages, List.of()))), brief.labels());
        }
        return Ranking.of(contest, brief.trials(), scores);
    }

    private static String words(Reply reply) {
        Replies.shortfall(reply).ifPresent(failure -> {
            throw new Fault(Cause.JUDGE_FAILED, "the judge gave no scores: " + failure.reason());
        });
        return Replies.visibleText(reply);
    }
}
