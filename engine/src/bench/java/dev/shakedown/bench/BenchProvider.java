package dev.shakedown.bench;

import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A model provider on one event loop, in a process of its own. It prints its port, and ends with its standard input. */
final class BenchProvider {
    private final Vertx vertx;
    private final MockBehaviour behaviour;
    private final MockReplyBodies bodies;
    private final List<Runnable> held = new ArrayList<>();
    private final List<Double> latencies = new ArrayList<>();
    private boolean released;
    private int requests;
    private int refused;
    private double tokens;
    private long firstRequestAt;
    private long lastRequestAt;
    private long lastReplyAt;

    private BenchProvider(Vertx vertx, MockBehaviour behaviour) {
        this.vertx = vertx;
        this.behaviour = behaviour;
        bodies = MockReplyBodies.of(behaviour);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
        BenchProvider provider = new BenchProvider(vertx, Json.MAPPER.readValue(arguments[0], MockBehaviour.class));
        var listening = vertx.createHttpServer(new HttpServerOptions().setAcceptBacklog(8192))
                .requestHandler(provider::route)
                .listen(0, "127.0.0.1");
        System.out.println(Await.await(listening).actualPort());
        System.in.readAllBytes();
        System.exit(0);
    }

    private void route(HttpServerRequest request) {
        HttpServerResponse response = request.response();
        switch (request.path()) {
            case "/v1/chat/completions" -> request.endHandler(end -> complete(response));
            case "/traffic" -> response.end(Json.write(traffic()));
            case "/release" -> {
                released = true;
                held.forEach(Runnable::run);
                held.clear();
                response.end();
            }
            default -> response.setStatusCode(404).end();
        }
    }

    private void complete(HttpServerResponse response) {
        long arrival = System.nanoTime();
        response.putHeader("Content-Type", "application/json");
        if (!admit(arrival)) {
            refused++;
            response.setStatusCode(429).putHeader("Retry-After", "1").end(MockReplyBodies.REFUSAL);
            return;
        }
        boolean hold = requests - refused > behaviour.holdAfter();
        Runnable finish = () -> {
            response.end(behaviour.chunks() == 0 ? bodies.whole() : bodies.ending());
            lastReplyAt = System.nanoTime();
            latencies.add((lastReplyAt - arrival) / 1e6);
        };
        if (behaviour.chunks() == 0) {
            after(behaviour.latencyMillis(), finish);
        } else {
            response.setChunked(true).putHeader("Content-Type", "text/event-stream");
            stream(response, 0, hold ? () -> hold(finish) : finish);
        }
    }

    private boolean admit(long now) {
        int rate = behaviour.rate();
        if (requests++ == 0) {
            firstRequestAt = now;
            tokens = rate;
        } else {
            tokens = Math.min(rate, tokens + rate * (now - lastRequestAt) / 1e9);
        }
        lastRequestAt = now;
        if (tokens < 1) {
            return rate == 0;
        }
        tokens--;
        return true;
    }

    private void stream(HttpServerResponse response, int chunk, Runnable finish) {
        if (chunk == behaviour.chunks()) {
            finish.run();
            return;
        }
        after(behaviour.latencyMillis() / behaviour.chunks(), () -> {
            response.write(bodies.chunks().get(chunk));
            stream(response, chunk + 1, finish);
        });
    }

    private void hold(Runnable finish) {
        if (released) {
            finish.run();
        } else {
            held.add(finish);
        }
    }

    private void after(long millis, Runnable action) {
        if (millis == 0) {
            action.run();
        } else {
            vertx.setTimer(millis, timer -> action.run());
        }
    }

    private MockTraffic traffic() {
        // Sorting takes time from the replies, so it waits until none is open.
        double median = latencies.size() == requests - refused ? StoredTotals.median(latencies) : 0;
        return new MockTraffic(requests, refused, held.size(), (lastReplyAt - firstRequestAt) / 1e9, median);
    }
}
