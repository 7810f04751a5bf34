package dev.shakedown.engine.sweep;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A paid model with no provider behind it. Each call reserves one dollar. */
final class FakeContestant implements Contestant {
    final AtomicInteger calls = new AtomicInteger();
    private final String name;
    private final BigDecimal cost;
    private final Answers answers;

    interface Answers {
        String to(ModelRequest request) throws InterruptedException;
    }

    FakeContestant(String name, String cost, Answers answers) {
        this.name = name;
        this.cost = new BigDecimal(cost);
        this.answers = answers;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        return Map.of();
    }

    @Override
    public Optional<BigDecimal> ceiling(ModelRequest request) {
        return Optional.of(BigDecimal.ONE);
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        return request -> {
            CallMeter.Charge charge = meter.open(request);
            calls.incrementAndGet();
            ModelReply reply = new ModelReply(
                    Message.assistant(answers.to(request)),
                    ModelReply.Finish.COMPLETE,
                    TokenUsage.NONE,
                    cost,
                    Duration.ZERO,
                    name);
            charge.replied(reply);
            return reply;
        };
    }
}
