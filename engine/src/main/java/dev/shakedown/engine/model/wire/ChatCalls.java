package dev.shakedown.engine.model.wire;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Joins the fragments of tool calls. Servers leave out, reuse and skip both indexes and ids. */
final class ChatCalls {
    private static final class Call {
        final StringBuilder arguments = new StringBuilder();
        long index;
        String id = "";
        String name = "";

        @Nullable
        JsonNode signature;
    }

    /** Counted for each call, so that an endless stream of empty calls meets the size limit. */
    private static final int CALL_SIZE = 1_000;

    private final List<Call> calls = new ArrayList<>(0);

    /** @return about how many characters were added */
    int read(JsonNode fragments, boolean streamed) {
        int added = 0;
        for (JsonNode fragment : fragments) {
            long index = fragment.path("index").asLong(-1);
            String id = LenientJson.text(fragment, "id");
            String name = LenientJson.text(fragment.path("function"), "name");
            String arguments = LenientJson.arguments(fragment.path("function").path("arguments"));
            Call call = streamed ? continued(index, id, name, arguments) : null;
            if (call == null) {
                call = new Call();
                call.index = index;
                calls.add(call);
                added += CALL_SIZE;
            }
            call.id = id.isEmpty() ? call.id : id;
            call.name = name.isEmpty() ? call.name : name;
            call.arguments.append(arguments);
            if (fragment.hasNonNull("extra_content")) {
                call.signature = fragment.get("extra_content");
            }
            added += arguments.length();
        }
        return added;
    }

    /** The call that a fragment adds to, or null if it starts one. */
    private @Nullable Call continued(long index, String id, String name, String arguments) {
        Call latest = calls.reversed().stream()
                .filter(call -> index < 0 || call.index == index)
                .findFirst()
                .orElse(null);
        if (latest == null || name.isEmpty() || latest.name.isEmpty()) {
            return latest;
        }
        boolean another = !name.equals(latest.name)
                || (!id.isEmpty() && !id.equals(latest.id))
                || (arguments.startsWith("{")
                        && LenientJson.parse(latest.arguments.toString()).isObject());
        return another ? null : latest;
    }

    void addTo(PartialReply partial, ChatReasoning reasoning) {
        for (Call call : calls) {
            String id = partial.addCall(call.id, call.name, call.arguments.toString())
                    .id();
            if (call.signature != null) {
                reasoning.sign(id, call.signature);
            }
        }
    }
}
