package dev.shakedown.spi;

/** Bad arguments to a tool, or an action that it refuses. The message goes back to the model, and the trial goes on. */
public final class ToolError extends RuntimeException {
    public ToolError(String message) {
        super(message, null, true, false);
    }
}
