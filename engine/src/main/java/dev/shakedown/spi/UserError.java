package dev.shakedown.spi;

/** Bad usage, configuration, input or set-up. The message names the cause and is shown with no stack trace. */
public final class UserError extends RuntimeException {
    public UserError(String message) {
        super(message);
    }

    public UserError(String message, Throwable cause) {
        super(message, cause);
    }
}
