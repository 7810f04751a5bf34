package dev.shakedown.ui.web;

import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** A request's JSON body, read strictly. Whatever is wrong with it is a {@link HttpProblem} that names the field. */
record RequestBody(JsonNode body) {
    private static final int MOST = 999_999_999;
    private static final int LONGEST_LIST = 1_000;
    private static final BigDecimal LEAST_AMOUNT = new BigDecimal("0.000001");
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    /** No body is one without fields. */
    static RequestBody of(RoutingContext context, String... known) {
        Buffer bytes = context.body().buffer();
        if (bytes == null || bytes.length() == 0) {
            return new RequestBody(Json.MAPPER.createObjectNode());
        }
        if (!String.valueOf(context.request().getHeader("Content-Type")).matches("(?i)application/json\\s*(;.*)?")) {
            throw new HttpProblem(415, "the body must be application/json");
        }
        JsonNode body;
        try {
            body = READER.readTree(bytes.getBytes());
        } catch (JacksonException | NumberFormatException e) {
            throw HttpProblem.badRequest("the body is not valid JSON: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
        if (!body.isObject()) {
            throw HttpProblem.badRequest("the body must be a JSON object");
        }
        for (String name : body.propertyNames()) {
            if (!List.of(known).contains(name)) {
                throw HttpProblem.badRequest("unknown field '" + name + "'" + Texts.suggest(name, List.of(known)));
            }
        }
        return new RequestBody(body);
    }

    String requiredText(String name) {
        return read(name, "text", JsonNode::isString).map(JsonNode::asString).orElseThrow(() -> missing(name));
    }

    Optional<String> text(String name, int longest) {
        return read(name, "text of up to " + longest + " characters, with no NUL", value -> {
                    String text = value.asString("");
                    return value.isString() && text.codePointCount(0, text.length()) <= longest && text.indexOf(0) < 0;
                })
                .map(JsonNode::asString);
    }

    List<String> texts(String name) {
        return read(
                        name,
                        "a list of up to " + Texts.count(LONGEST_LIST, "text"),
                        value -> value.isArray()
                                && value.size() <= LONGEST_LIST
                                && value.valueStream().allMatch(JsonNode::isString))
                .map(list -> list.valueStream().map(JsonNode::asString).toList())
                .orElse(List.of());
    }

    List<String> requiredTexts(String name) {
        List<String> texts = texts(name);
        if (texts.isEmpty()) {
            throw missing(name);
        }
        return texts;
    }

    Optional<Integer> count(String name) {
        return whole(name, 1, MOST).map(Long::intValue);
    }

    Optional<Long> whole(String name, long least, long most) {
        return read(
                        name,
                        "a whole number from " + least + " to " + most,
                        value -> between(value, BigDecimal.valueOf(least), BigDecimal.valueOf(most))
                                && value.decimalValue().stripTrailingZeros().scale() <= 0)
                .map(value -> value.decimalValue().longValue());
    }

    Optional<BigDecimal> dollars(String name) {
        return read(
                        name,
                        "an amount from " + LEAST_AMOUNT + " to " + MOST,
                        value -> between(value, LEAST_AMOUNT, BigDecimal.valueOf(MOST)))
                .map(value ->
                        value.decimalValue().setScale(9, RoundingMode.DOWN).stripTrailingZeros());
    }

    Optional<Double> rate(String name) {
        return read(name, "a rate from 0 to 1", value -> between(value, BigDecimal.ZERO, BigDecimal.ONE))
                .map(value -> value.decimalValue().doubleValue());
    }

    boolean flag(String name) {
        return read(name, "true or false", JsonNode::isBoolean)
                .map(JsonNode::asBoolean)
                .orElse(false);
    }

    private Optional<JsonNode> read(String name, String wanted, Predicate<JsonNode> valid) {
        JsonNode value = body.get(name);
        if (value != null && !valid.test(value)) {
            throw HttpProblem.badRequest("'" + name + "' must be " + wanted);
        }
        return Optional.ofNullable(value);
    }

    private static boolean between(JsonNode value, BigDecimal least, BigDecimal most) {
        return value.isNumber()
                && value.decimalValue().compareTo(least) >= 0
                && value.decimalValue().compareTo(most) <= 0;
    }

    private static HttpProblem missing(String name) {
        return HttpProblem.badRequest("'" + name + "' is missing or empty");
    }
}
