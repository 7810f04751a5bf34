package dev.shakedown.results.ranking;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** What the judge gave one attempt. */
record AttemptScores(Map<ScoredAspect, Double> aspects, String reasons) {
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final int MOST_OBJECTS_TRIED = 1_000;
    private static final int LONGEST_TEXT = 600;

    /** Each try may read to the end, and the scores come last. */
    private static final int LONGEST_ENDING = 200_000;

    double of(ScoredAspect aspect) {
        return requireNonNull(aspects.get(aspect));
    }

    /** Judges get sums wrong, so any that one offers is ignored. Rounding lets equal totals tie. */
    double total() {
        return Math.round(Arrays.stream(ScoredAspect.values())
                        .mapToDouble(aspect -> aspect.percent * of(aspect))
                        .sum())
                / 100.0;
    }

    /**
     * Reads the last JSON object in the reply that has every label.
     *
     * @return in the labels' order
     * @throws TrialFault unless every attempt has every score, within range
     */
    static List<AttemptScores> read(String reply, List<String> labels) {
        String ending = reply.substring(Math.max(0, reply.length() - LONGEST_ENDING));
        int start = ending.length();
        for (int tried = 0; tried < MOST_OBJECTS_TRIED && (start = ending.lastIndexOf('{', start - 1)) >= 0; tried++) {
            JsonNode json = parse(ending.substring(start));
            if (labels.stream().allMatch(json::has)) {
                return labels.stream().map(label -> of(json.path(label))).toList();
            }
        }
        throw new TrialFault(
                FailureCause.JUDGE_FAILED,
                "the judge's reply has no JSON object with every attempt: " + Texts.abridge(reply, LONGEST_TEXT));
    }

    private static JsonNode parse(String text) {
        try {
            return READER.readTree(text);
        } catch (JacksonException e) {
            return Json.MAPPER.missingNode();
        }
    }

    private static AttemptScores of(JsonNode json) {
        Map<ScoredAspect, Double> aspects = new EnumMap<>(ScoredAspect.class);
        for (ScoredAspect aspect : ScoredAspect.values()) {
            JsonNode score = json.path(Texts.label(aspect));
            double value = score.isNumber() || score.isString() ? score.asDouble(Double.NaN) : Double.NaN;
            if (!(value >= 0 && value <= 100)) {
                throw new TrialFault(
                        FailureCause.JUDGE_FAILED,
                        "the judge gave no " + Texts.label(aspect) + " from 0 to 100: "
                                + Texts.abridge(json.toString(), LONGEST_TEXT));
            }
            aspects.put(aspect, value);
        }
        return new AttemptScores(aspects, Texts.abridge(json.path("reasons").asString(""), LONGEST_TEXT));
    }
}
