package dev.shakedown.bench;

import dev.shakedown.util.Json;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The mock provider's Chat Completions replies, encoded once. */
record MockReplyBodies(Buffer whole, List<Buffer> chunks, Buffer ending) {
    static final String REFUSAL = """
            {"error":{"message":"Rate limit reached for requests.","type":"requests","code":"rate_limit_exceeded"}}""";

    private static final String USAGE = """
            "usage":{"prompt_tokens":15,"completion_tokens":20,"total_tokens":35}""";

    static MockReplyBodies of(MockBehaviour behaviour) {
        String reply = behaviour.reply();
        int count = behaviour.chunks();
        List<Buffer> chunks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String piece = reply.substring(i * reply.length() / count, (i + 1) * reply.length() / count);
            chunks.add(Buffer.buffer(event("\"choices\":[{\"index\":0,\"delta\":" + message(piece) + "}]")));
        }
        String stop = "\"choices\":[{\"index\":0,\"finish_reason\":\"stop\",";
        return new MockReplyBodies(
                Buffer.buffer(envelope("chat.completion", stop + "\"message\":" + message(reply) + "}]," + USAGE)),
                chunks,
                Buffer.buffer(event(stop + "\"delta\":{}}]," + USAGE) + "data: [DONE]\n\n"));
    }

    private static String message(String content) {
        return Json.write(Map.of("role", "assistant", "content", content));
    }

    private static String event(String fields) {
        return "data: " + envelope("chat.completion.chunk", fields) + "\n\n";
    }

    private static String envelope(String object, String fields) {
        return "{\"id\":\"mock\",\"object\":\"" + object + "\",\"created\":1,\"model\":\"mock\"," + fields + "}";
    }
}
