package dev.shakedown.ui.web;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The form that every list has.
 *
 * @param next the cursor of the page after this one
 */
record PagedList(
        List<?> items, @Nullable Integer total, @Nullable String next) {
    static PagedList of(List<?> items, int total, @Nullable Integer next) {
        return new PagedList(items, total, next == null ? null : next.toString());
    }

    /** Searches and pages a list that is in memory. */
    static <T> PagedList of(
            List<T> all, RequestParameters parameters, Function<T, String> name, Function<T, ?> describe) {
        String wanted = parameters.search().toLowerCase(Locale.ROOT);
        int first = parameters.numberCursor().orElse(0);
        int end = first + parameters.limit();
        List<T> found = all.stream()
                .filter(item -> name.apply(item).toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        List<?> items = found.stream().limit(end).skip(first).map(describe).toList();
        return of(items, found.size(), found.size() > end ? end : null);
    }
}
