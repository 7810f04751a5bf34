package dev.shakedown.ui.web;

import dev.shakedown.util.Texts;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Refuses methods and query parameters that the OpenAPI document lacks, so that a misspelt filter does not match all. */
final class DocumentedOperations {
    private final List<Address> addresses = new ArrayList<>();

    private record Address(Pattern path, Map<String, List<String>> parametersByMethod) {}

    DocumentedOperations(JsonNode document) {
        document.path("paths").forEachEntry((template, operations) -> {
            Map<String, List<String>> parameters = new TreeMap<>();
            operations.forEachEntry((method, operation) ->
                    parameters.put(method.toUpperCase(Locale.ROOT), queryParameters(document, operation)));
            addresses.add(new Address(
                    Pattern.compile(ApiRoutes.ROOT + template.replaceAll("\\{\\w+}", "[^/]+") + "/?"), parameters));
        });
    }

    void requireDescribed(RoutingContext context) {
        addresses.stream()
                .filter(address ->
                        address.path().matcher(context.normalizedPath()).matches())
                .findFirst()
                .ifPresent(address -> check(context, address.parametersByMethod()));
        context.next();
    }

    private static void check(RoutingContext context, Map<String, List<String>> parametersByMethod) {
        List<String> known = parametersByMethod.get(context.request().method().name());
        if (known == null) {
            String methods = String.join(", ", parametersByMethod.keySet());
            context.response().putHeader("Allow", methods);
            throw new HttpProblem(405, "this address takes " + methods);
        }
        for (String name : context.queryParams().names()) {
            if (!known.contains(name)) {
                throw HttpProblem.badRequest("unknown parameter '" + name + "'" + Texts.suggest(name, known));
            }
        }
    }

    private static List<String> queryParameters(JsonNode document, JsonNode operation) {
        return operation
                .path("parameters")
                .valueStream()
                .map(parameter -> parameter.has("$ref")
                        ? document.at(parameter.path("$ref").asString().substring(1))
                        : parameter)
                .filter(parameter -> parameter.path("in").asString().equals("query"))
                .map(parameter -> parameter.path("name").asString())
                .toList();
    }
}
