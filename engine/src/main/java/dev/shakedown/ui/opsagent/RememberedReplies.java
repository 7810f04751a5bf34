package dev.shakedown.ui.opsagent;

import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import java.util.HashMap;
import java.util.Map;

/** What a model said in one task. When the task is done again, the model is asked only from the first result that differs. */
public final class RememberedReplies {
    private final Map<ModelRequest, ModelReply> replies = new HashMap<>();

    Model around(Model model) {
        return model.replyingThrough(request -> {
            ModelReply reply = replies.get(request);
            if (reply == null) {
                reply = model.reply(request);
                if (request.auxiliary() == null) {
                    replies.put(request, reply);
                }
            }
            return reply;
        });
    }
}
