package dev.shakedown.results.ranking;

import dev.shakedown.engine.solver.ReplyReader;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.RankingCalls;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.TrialFault;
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
public record ComparativeJudge(SweepStore store, StoredSweep sweep, Contestant judge) {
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

    public Quote quote(List<ComparedTrials> contests) throws InterruptedException {
        Optional<BigDecimal> likely = Optional.of(BigDecimal.ZERO);
        Optional<BigDecimal> most = Optional.of(BigDecimal.ZERO);
        for (ComparedTrials contest : contests) {
            ModelRequest request = JudgeMaterial.of(store, sweep, contest).request();
            long characters = request.messages().stream()
                    .mapToLong(message -> message.text().length())
                    .sum();
            int output = Math.min(
                    LIKELY_TOKENS_AN_ATTEMPT * contest.trials().size(),
                    judge.outputCap().orElse(Integer.MAX_VALUE));
            TokenUsage usage = new TokenUsage(Math.ceilDiv(characters, CHARACTERS_A_TOKEN), output, 0, 0, 0);
            likely = likely.flatMap(sum -> judge.price(usage).map(sum::add));
            most = most.flatMap(sum -> judge.ceiling(request).map(sum::add));
        }
        return new Quote(likely.orElse(null), most.orElse(null));
    }

    /**
     * An interruption leaves the thread's flag set and the other contests unranked, so nothing paid for is lost.
     *
     * @param budget as for {@link RankingCalls}
     * @throws UserError if another process is at work on the sweep
     */
    public SweepRankings rank(List<ComparedTrials> contests, @Nullable BigDecimal budget) throws InterruptedException {
        boolean interrupted = false;
        try (SweepAttempt attempt = store.begin(sweep)) {
            CallLedger.Account before = RankingCalls.account(store, sweep);
            List<Future<AttemptRanking>> calls;
            try (RankingCalls rankingCalls = new RankingCalls(store, sweep, attempt, budget)) {
                // Closing waits, and on an interruption passes it on to the calls.
                try (ExecutorService threads = Executors.newFixedThreadPool(CALLS_AT_ONCE)) {
                    calls = contests.stream()
                            .map(contest -> threads.submit(() -> rankingCalls.consult(
                                    judge, contest.trials().getFirst(), model -> rank(contest, model))))
                            .toList();
                }
                interrupted = Thread.interrupted();
            }
            CallLedger.Account spent = RankingCalls.account(store, sweep).since(before);
            boolean unknown = spent.unpriced() > 0
                    || (spent.lost() > 0 && judge.ceiling(ModelRequest.of()).isEmpty());
            return new SweepRankings(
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

    private static AttemptRanking outcome(ComparedTrials contest, Future<AttemptRanking> call) {
        if (call.state() == Future.State.SUCCESS) {
            return call.resultNow();
        }
        Throwable failure = call.state() == Future.State.FAILED ? call.exceptionNow() : null;
        if (failure instanceof TrialFault || failure instanceof TrialAbandoned) {
            return AttemptRanking.failed(contest, String.valueOf(failure.getMessage()));
        }
        return AttemptRanking.failed(
                contest,
                failure == null || failure instanceof InterruptedException ? "it was interrupted" : failure.toString());
    }

    private AttemptRanking rank(ComparedTrials contest, Model model) throws InterruptedException {
        JudgeMaterial material = JudgeMaterial.of(store, sweep, contest);
        String said = words(model.reply(material.request()));
        List<AttemptScores> scores;
        try {
            scores = AttemptScores.read(said, material.labels());
        } catch (TrialFault unclear) {
            List<Message> messages = new ArrayList<>(material.request().messages());
            messages.add(Message.assistant(said.isEmpty() ? "(no answer)" : said));
            messages.add(Message.user(AGAIN));
            scores = AttemptScores.read(words(model.reply(new ModelRequest(messages, List.of()))), material.labels());
        }
        return AttemptRanking.of(contest, material.trials(), scores);
    }

    private static String words(ModelReply reply) {
        ReplyReader.shortfall(reply).ifPresent(failure -> {
            throw new TrialFault(FailureCause.JUDGE_FAILED, "the judge gave no scores: " + failure.reason());
        });
        return ReplyReader.visibleText(reply);
    }
}
