package dev.shakedown.benchmarks.dataops.data;

import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Datasets that live on the stand-in site. */
final class WebDatasets {
    private static final int PAGES = 3;
    private static final int PAGE_SIZE = 8;

    private WebDatasets() {}

    /** Orders in pages, for those who send the right header. */
    static void api(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<Map<String, Object>> items = IntStream.rangeClosed(1, PAGES * PAGE_SIZE - 3)
                .<Map<String, Object>>mapToObj(id ->
                        new TreeMap<>(Map.of("id", id, "product", choices.word(), "units", choices.between(1, 99))))
                .toList();
        String header = builder.option("header");
        String value = builder.option("value");
        builder.serve(builder.path(), request -> {
            if (!value.equals(request.headers().get(header.toLowerCase(Locale.ROOT)))) {
                return json(401, Map.of("error", "the header " + header + " is missing or wrong"));
            }
            String wanted = request.query().getOrDefault("page", "1");
            int page = wanted.matches("[0-9]{1,4}") ? Integer.parseInt(wanted) : 0;
            if (page < 1) {
                return json(400, Map.of("error", "page is a whole number from 1"));
            }
            return json(
                    200,
                    Map.of(
                            "page",
                            page,
                            "pages",
                            PAGES,
                            "items",
                            items.stream()
                                    .skip((page - 1L) * PAGE_SIZE)
                                    .limit(PAGE_SIZE)
                                    .toList()));
        });
        builder.fact("items", items);
    }

    /** Names have accents and entities, one comes twice, and their class is also used outside the products. */
    static void catalogue(DatasetBuilder builder) {
        SeededChoices choices = builder.choices();
        List<String> names = new ArrayList<>(choices.words(7));
        names.addAll(List.of(names.getFirst(), "café " + choices.word(), choices.word() + " & " + choices.word()));
        List<String> listed = choices.shuffled(names);
        String products = listed.stream()
                .map(name -> "<div class=\"product\"><span class=\"name\">" + name.replace("&", "&amp;")
                        + "</span> <span class=\"price\">" + choices.between(2, 90) + ".00</span></div>")
                .collect(Collectors.joining("\n"));
        String html =
                Placeholders.fill(JarResources.text(WebDatasets.class, "catalogue.txt"), Map.of("products", products));
        builder.serve(builder.path(), request -> SitePage.PageResponse.text(200, "text/html", html));
        builder.fact("names", listed);
    }

    private static SitePage.PageResponse json(int status, Map<String, Object> body) {
        return SitePage.PageResponse.text(status, "application/json", Json.writeSorted(body));
    }
}
