package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Json;
import io.vertx.core.buffer.Buffer;
import java.util.Base64;
import java.util.Map;

/** Writes OpenAI's requests for embeddings and transcriptions, which other servers have taken over. */
public final class AuxiliaryEncoder {
    /** @param path what follows the base URL */
    public record Post(String path, String contentType, Buffer body) {}

    private AuxiliaryEncoder() {}

    public static Post encode(AuxiliaryRequest.Embed auxiliary, String model) {
        String body = Json.writeSorted(Map.of("model", model, "input", auxiliary.texts()));
        return new Post("/embeddings", "application/json", Buffer.buffer(body));
    }

    public static Post encode(AuxiliaryRequest.Transcribe auxiliary, String model) {
        // No file holds its own hash.
        String boundary = Hashes.hex(auxiliary.base64());
        String field = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        Buffer body = Buffer.buffer()
                .appendString(field + "\"model\"\r\n\r\n" + model + "\r\n")
                .appendString(field + "\"response_format\"\r\n\r\njson\r\n")
                .appendString(field + "\"file\"; filename=\"audio." + auxiliary.format() + "\"\r\n")
                .appendString("Content-Type: application/octet-stream\r\n\r\n")
                .appendBytes(Base64.getDecoder().decode(auxiliary.base64()))
                .appendString("\r\n--" + boundary + "--\r\n");
        return new Post("/audio/transcriptions", "multipart/form-data; boundary=" + boundary, body);
    }
}
