package dev.shakedown.ui.web;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.JsonText;
import io.netty.channel.Channel;
import io.vertx.core.Context;
import io.vertx.core.http.ServerWebSocket;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Something that clients watch. One thread reads it over and over, however many they are, and the event loop hands them
 * what has changed. All but that thread's own method run on the event loop.
 */
final class WatchedTopic {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedTopic.class);
    private static final Duration TICK = Duration.ofMillis(350);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    private final Context loop;
    private final Duration timeout;
    private final Consumer<WatchedTopic> whenClosed;
    private final Set<TopicSubscriber> subscribers = new HashSet<>();
    private final Thread reader;
    private @Nullable String snapshot;

    /** Gives every part, by name. */
    @FunctionalInterface
    interface Source {
        Map<String, Object> read() throws InterruptedException;
    }

    /**
     * @param reading bounds how many topics are read at once
     * @param whenClosed is told when it must get no more clients: the last has left, or it cannot be read
     */
    WatchedTopic(Context loop, Source source, Semaphore reading, Duration timeout, Consumer<WatchedTopic> whenClosed) {
        this.loop = loop;
        this.whenClosed = whenClosed;
        this.timeout = timeout;
        reader = Thread.ofVirtual().name("topic").start(() -> readUntilClosed(source, reading));
    }

    void add(ServerWebSocket socket, Channel channel) {
        TopicSubscriber subscriber =
                new TopicSubscriber(loop.owner(), socket, channel, timeout, () -> String.valueOf(snapshot));
        subscribers.add(subscriber);
        socket.exceptionHandler(failure -> subscriber.drop()).closeHandler(closed -> {
            subscribers.remove(subscriber);
            if (subscribers.isEmpty()) {
                reader.interrupt();
                whenClosed.accept(this);
            }
        });
        if (snapshot != null) {
            subscriber.send(snapshot);
        }
    }

    private void readUntilClosed(Source source, Semaphore reading) {
        Map<String, String> known = Map.of();
        long sentAt = System.nanoTime();
        try {
            while (true) {
                Map<String, String> parts = new LinkedHashMap<>();
                reading.acquire();
                long start = System.nanoTime();
                try {
                    source.read().forEach((name, part) -> parts.put(name, JsonText.compact(part)));
                } finally {
                    reading.release();
                }
                Map<String, String> changed = new LinkedHashMap<>(parts);
                changed.entrySet().removeAll(known.entrySet());
                if (!changed.isEmpty() || System.nanoTime() - sentAt > HEARTBEAT.toNanos()) {
                    String whole = message("snapshot", parts);
                    String news = known.isEmpty() ? whole : message("update", changed);
                    loop.runOnContext(unused -> publish(whole, news));
                    sentAt = System.nanoTime();
                }
                known = parts;
                // Something large, such as a long transcript, must not keep a core busy.
                Thread.sleep(Collections.max(List.of(TICK, Duration.ofNanos(System.nanoTime() - start))));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException | Error e) {
            // Clients connect again, and learn then what is wrong.
            boolean expected = e instanceof HttpProblem || SweepStore.isFailure(e);
            LOG.atLevel(expected ? Level.DEBUG : Level.ERROR).setCause(e).log("a websocket's news could not be read");
            loop.runOnContext(unused -> {
                whenClosed.accept(this);
                List.copyOf(subscribers).forEach(TopicSubscriber::drop);
            });
        }
    }

    private void publish(String whole, String news) {
        snapshot = whole;
        List.copyOf(subscribers).forEach(subscriber -> subscriber.send(news));
    }

    private static String message(String type, Map<String, String> parts) {
        return parts.entrySet().stream()
                .map(part -> ",\"" + part.getKey() + "\":" + part.getValue())
                .collect(Collectors.joining("", "{\"type\":\"" + type + "\"", "}"));
    }
}
