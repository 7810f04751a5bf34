package dev.shakedown.runtime.oci;

import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import tools.jackson.core.JacksonException;

/** The engine answered, and said no. Whoever asked knows whose fault that is. */
final class DockerRefusal extends RuntimeException {
    private final int status;

    DockerRefusal(int status, String body) {
        super(explanation(body), null, true, false);
        this.status = status;
    }

    boolean isNotFound() {
        return status == 404;
    }

    private static String explanation(String body) {
        String text;
        try {
            text = Json.MAPPER.readTree(body).path("message").asString(body);
        } catch (JacksonException e) {
            text = body;
        }
        return Texts.abridge(text.strip(), 600);
    }
}
