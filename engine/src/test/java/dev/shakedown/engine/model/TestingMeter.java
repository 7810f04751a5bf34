package dev.shakedown.engine.model;

import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Records how each charge was settled. */
final class TestingMeter implements CallMeter {
    final List<String> settled = Collections.synchronizedList(new ArrayList<>());
    final AtomicInteger opened = new AtomicInteger();
    volatile ModelReply discarded;

    @Override
    public Charge open(ModelRequest request) {
        opened.incrementAndGet();
        return new Charge() {
            @Override
            public void replied(ModelReply reply) {
                settled.add("replied");
            }

            @Override
            public void refused(String reason) {
                settled.add("refused");
            }

            @Override
            public void lost(String reason) {
                settled.add("lost");
            }

            @Override
            public void discarded(ModelReply reply, String reason) {
                discarded = reply;
                settled.add("discarded");
            }
        };
    }
}
