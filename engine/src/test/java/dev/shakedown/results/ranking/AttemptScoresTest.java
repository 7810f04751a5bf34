package dev.shakedown.results.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

@QuickTier
class AttemptScoresTest {
    private static final List<String> LABELS = List.of("A", "B");
    private static final String[] PROSE = {"So ", "{", "}", "\"", "\n", "```json\n", "{\"A\": 1}", "[1]"};

    @Test
    void theLastWholeObjectIsReadOutOfAnyProse() {
        Seeded.check(random -> {
            List<AttemptScores> given = List.of(scores(random), scores(random));
            String draft = json(List.of(scores(random), scores(random)));
            String reply = draft + Seeded.jumble(random, 8, PROSE) + json(given) + Seeded.jumble(random, 8, PROSE);
            assertThat(AttemptScores.read(reply, LABELS)).isEqualTo(given);
        });
    }

    @Test
    void aReplyThatIsCutShortIsTheJudgesFailure() {
        Seeded.check(random -> {
            String reply = json(List.of(scores(random), scores(random)));
            String cut = reply.substring(0, random.nextInt(reply.length()));
            assertThatThrownBy(() -> AttemptScores.read(cut, LABELS)).isInstanceOf(TrialFault.class);
        });
    }

    @Test
    @Quickly
    void unclosedObjectsDoNotEachCostTheWholeReply() {
        String reply = "{\"a\":".repeat(490) + "[" + "1,".repeat(8_000_000);
        assertThatThrownBy(() -> AttemptScores.read(reply, LABELS)).hasMessageContaining("no JSON object");
    }

    private static AttemptScores scores(RandomGenerator random) {
        Map<ScoredAspect, Double> aspects = new EnumMap<>(ScoredAspect.class);
        Stream.of(ScoredAspect.values()).forEach(aspect -> aspects.put(aspect, random.nextInt(201) / 2.0));
        return new AttemptScores(aspects, Seeded.jumble(random, 6, PROSE));
    }

    private static String json(List<AttemptScores> all) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        for (int at = 0; at < all.size(); at++) {
            ObjectNode attempt =
                    json.putObject(LABELS.get(at)).put("reasons", all.get(at).reasons());
            all.get(at).aspects().forEach((aspect, value) -> attempt.put(Texts.label(aspect), value));
        }
        return json.toString();
    }
}
