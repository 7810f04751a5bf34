package dev.shakedown.spi;

import java.util.Set;

/** Answers requests. Called on a trial's own thread, which it may block. */
@FunctionalInterface
public interface Model {
    /** @throws TrialFault when there is no reply, after whatever retries make sense */
    ModelReply reply(ModelRequest request) throws InterruptedException;

    /** The kinds of {@link AuxiliaryRequest} that it answers. */
    default Set<ModelCapability> capabilities() {
        return Set.of();
    }

    /** A model with this one's capabilities, whose replies come from another: a way to wrap {@link #reply} alone. */
    default Model replyingThrough(Model wrapper) {
        return capable(capabilities(), wrapper);
    }

    static Model capable(Set<ModelCapability> capabilities, Model replier) {
        return new Model() {
            @Override
            public ModelReply reply(ModelRequest request) throws InterruptedException {
                return replier.reply(request);
            }

            @Override
            public Set<ModelCapability> capabilities() {
                return capabilities;
            }
        };
    }
}
