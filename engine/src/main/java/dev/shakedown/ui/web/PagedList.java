package dev.shakedown.ui.web;

import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The form that every list has. */
final class PagedList {
    private PagedList() {}

    static ObjectNode of(List<? extends JsonNode> items, @Nullable Integer total, @Nullable Object next) {
        ObjectNode page = Json.MAPPER.createObjectNode();
        page.putArray("items").addAll(items);
        return page.put("total", total).put("next", next == null ? null : next.toString());
    }

    /** Searches and pages a list that is in memory. */
    static <T> ObjectNode of(
            List<T> all, RequestParameters parameters, Function<T, String> name, Function<T, JsonNode> describe) {
        String wanted = parameters.search().toLowerCase(Locale.ROOT);
        int first = parameters.numberCursor().orElse(0);
        int end = first + parameters.limit();
        List<JsonNode> items = new ArrayList<>();
        int total = 0;
        for (T item : all) {
            if (name.apply(item).toLowerCase(Locale.ROOT).contains(wanted)) {
                if (total >= first && total < end) {
                    items.add(describe.apply(item));
                }
                total++;
            }
        }
        return of(items, total, total > end ? end : null);
    }
}
