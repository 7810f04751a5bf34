package dev.shakedown.ui.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.shakedown.util.Json;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The OpenAPI document, as a judge of what the service says. */
final class OpenApiContract {
    static final JsonNode DOCUMENT = ApiRoutes.description();

    private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private OpenApiContract() {}

    static void check(String method, ApiClient.Answer answer) {
        String path = answer.response().uri().getRawPath();
        int status = answer.response().statusCode();
        String type = answer.header("Content-Type").replaceAll(";.*", "");
        if (status >= 400) {
            assertThat(type).as(path).isEqualTo("application/problem+json");
            check("#/components/schemas/Problem", answer.json());
        } else if (path.startsWith(ApiRoutes.ROOT)) {
            String template = DOCUMENT.path("paths").propertyNames().stream()
                    .filter(known -> path.matches(ApiRoutes.ROOT + known.replaceAll("\\{\\w+}", "[^/]+")))
                    .findFirst()
                    .orElseThrow();
            JsonNode response = DOCUMENT.path("paths")
                    .path(template)
                    .required(method.toLowerCase(Locale.ROOT))
                    .path("responses")
                    .required(String.valueOf(status));
            JsonNode schema = status == 204
                    ? response
                    : response.path("content").required(type).path("schema");
            if (schema.has("$ref")) {
                check(schema.path("$ref").asString(), answer.json());
            }
        }
    }

    static void check(String reference, JsonNode value) {
        Schema schema = SCHEMAS.computeIfAbsent(
                reference,
                unused -> SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(Json.write(Map.of("$ref", reference, "$defs", DOCUMENT.at("/components/schemas")))
                                .replace("#/components/schemas/", "#/$defs/")));
        assertThat(schema.validate(value)).as("%s: %s", reference, value).isEmpty();
    }
}
