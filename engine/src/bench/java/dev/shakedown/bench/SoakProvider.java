package dev.shakedown.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** Plays {@link SoakCase}s, and fails a share of the requests. It holds case 0 back, so that no sweep ends too soon. */
final class SoakProvider implements AutoCloseable {
    private static final int LONGEST_LATENCY_MILLIS = 100;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Random random;
    private final double faultRate;
    private final CountDownLatch released = new CountDownLatch(1);
    private final Set<SoakCase> answered = ConcurrentHashMap.newKeySet();
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger faults = new AtomicInteger();

    SoakProvider(long seed, double faultRate) throws IOException {
        this.random = new Random(seed);
        this.faultRate = faultRate;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", exchange -> {
            try (exchange) {
                complete(exchange);
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
    }

    String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    int requests() {
        return requests.get();
    }

    int faults() {
        return faults.get();
    }

    /** How many different cases have had a reply. */
    int answered() {
        return answered.size();
    }

    void release() {
        released.countDown();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void complete(HttpExchange exchange) throws IOException, InterruptedException {
        JsonNode messages =
                Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()).required("messages");
        requests.incrementAndGet();
        SoakCase asked = SoakCase.in(messages.toString());
        if (asked.number() == 0) {
            released.await();
        }
        Thread.sleep(random.nextInt(LONGEST_LATENCY_MILLIS));
        long turn = messages.valueStream()
                .filter(message -> message.path("role").asString().equals("assistant"))
                .count();
        Map<String, Object> message = asked.reply(turn);
        String body = Json.write(Map.of(
                "choices",
                List.of(Map.of(
                        "message",
                        message,
                        "finish_reason",
                        message.containsKey("tool_calls") ? "tool_calls" : "stop"))));
        if (random.nextDouble() < faultRate) {
            faults.incrementAndGet();
            fail(exchange, body);
        } else {
            send(exchange, 200, body, 0);
            answered.add(asked);
        }
    }

    private void fail(HttpExchange exchange, String body) throws IOException {
        switch (random.nextInt(4)) {
            case 0 -> send(exchange, 500, "{\"error\":{\"message\":\"Something broke.\"}}", 0);
            case 1 -> send(exchange, 502, "<html>Bad gateway</html>", 0);
            case 2 -> send(exchange, 200, body.substring(0, body.length() / 2), body.length());
            default -> throw new IOException("The server drops the connection when this is thrown.");
        }
    }

    /** @param missing bytes that are announced and never sent */
    private static void send(HttpExchange exchange, int status, String body, int missing) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length + missing);
        exchange.getResponseBody().write(bytes);
        exchange.getResponseBody().flush();
        if (missing > 0) {
            throw new IOException("The server drops the connection when this is thrown.");
        }
    }
}
