package dev.shakedown.ui.web;

import dev.shakedown.util.Texts;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The values in a request's path and query. A bad one is a {@link HttpProblem} that names it. */
final class RequestParameters {
    static final int DEFAULT_LIMIT = 50;
    private static final int MOST_LIMIT = 500;

    private final MultiMap values = MultiMap.caseInsensitiveMultiMap();

    RequestParameters(RoutingContext context) {
        values.addAll(context.queryParams());
        context.pathParams().forEach(values::set);
    }

    Optional<String> text(String name) {
        List<String> given = values.getAll(name);
        if (given.size() > 1) {
            throw HttpProblem.badRequest("'" + name + "' is given more than once");
        }
        if (given.stream().anyMatch(value -> value.indexOf(0) >= 0)) {
            throw HttpProblem.badRequest("'" + name + "' cannot hold a NUL");
        }
        return given.stream().findFirst();
    }

    String required(String name) {
        return text(name).orElseThrow(() -> HttpProblem.badRequest("'" + name + "' is missing"));
    }

    <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        List<String> labels =
                Arrays.stream(type.getEnumConstants()).map(Texts::label).toList();
        return text(name).map(label -> {
            if (!labels.contains(label)) {
                throw HttpProblem.badRequest("unknown " + name + " '" + label + "'" + Texts.suggest(label, labels));
            }
            return Texts.constant(type, label);
        });
    }

    boolean flag(String name) {
        String text = text(name).orElse("false");
        if (!text.matches("true|false")) {
            throw HttpProblem.badRequest("'" + name + "' must be true or false");
        }
        return text.equals("true");
    }

    /** What names must hold. */
    String search() {
        return text("q").orElse("");
    }

    int limit() {
        return count("limit", DEFAULT_LIMIT);
    }

    int count(String name, int usual) {
        String text = text(name).orElse(String.valueOf(usual));
        if (!text.matches("[1-9]\\d{0,2}") || Integer.parseInt(text) > MOST_LIMIT) {
            throw HttpProblem.badRequest("'" + name + "' must be a whole number from 1 to " + MOST_LIMIT);
        }
        return Integer.parseInt(text);
    }

    /** @param form a regular expression for the cursors of this list */
    Optional<String> cursor(String form) {
        Optional<String> cursor = text("cursor");
        if (cursor.isPresent() && !cursor.get().matches(form)) {
            throw HttpProblem.badRequest("'cursor' must be the 'next' of an earlier page of this list");
        }
        return cursor;
    }

    Optional<Integer> numberCursor() {
        return cursor("\\d{1,9}").map(Integer::valueOf);
    }
}
