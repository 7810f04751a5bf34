package dev.shakedown.engine.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuickTier
class EventStreamTest {
    @Test
    void eventsArriveWholeWhateverTheLineEndsAndTheChunks() {
        Seeded.check(random -> {
            String end = Seeded.pick(random, "\n", "\r\n", "\r");
            StringBuilder stream = new StringBuilder(Seeded.pick(random, "", "\uFEFF"));
            List<String> sent = new ArrayList<>();
            for (int events = random.nextInt(6); events > 0; events--) {
                String data = "{" + Seeded.jumble(random, 200, "a", " ", "é", "😀", "\u2028", "\n", "data:", ":") + "}";
                sent.add(data);
                for (String line : data.split("\n", -1)) {
                    stream.append(Seeded.jumble(random, 1, ": ping" + end, "event: delta" + end, "id: 7" + end));
                    stream.append(line.startsWith(" ") || random.nextBoolean() ? "data: " : "data:");
                    stream.append(line).append(end);
                }
                stream.append(end.repeat(random.nextInt(events == 1 ? 0 : 1, 3)));
            }
            assertThat(events(stream.toString().getBytes(UTF_8), random.nextInt(1, 40)))
                    .isEqualTo(sent);
        });
    }

    @Test
    void chunksNeverMatterEvenInNonsense() {
        Seeded.check(random -> {
            byte[] stream = Seeded.jumble(random, 30, "data:", "error:", "data", " ", "\r", "\n", "x", "\uFEFF")
                    .getBytes(UTF_8);
            assertThat(events(stream, random.nextInt(1, 9))).isEqualTo(events(stream, stream.length + 1));
        });
    }

    @Test
    @Quickly
    void aLongEventInTinyChunksIsNotReadAgainForEach() {
        String data = "x".repeat(4_000_000);
        assertThat(events(("data: " + data).getBytes(UTF_8), 4)).containsExactly(data);
    }

    private static List<String> events(byte[] bytes, int chunk) {
        List<String> events = new ArrayList<>();
        EventStream stream = new EventStream(new EventSink() {
            @Override
            public int event(byte[] data, int length) {
                events.add(new String(data, 0, length, UTF_8));
                return length;
            }

            @Override
            public boolean finished() {
                return false;
            }
        });
        for (int at = 0; at < bytes.length; at += chunk) {
            stream.feed(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + chunk)));
        }
        stream.close();
        return events;
    }
}
