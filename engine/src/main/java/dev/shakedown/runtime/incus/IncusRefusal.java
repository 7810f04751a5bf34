package dev.shakedown.runtime.incus;

/** The daemon answered with an error. Whose fault that is depends on who asked. */
public final class IncusRefusal extends RuntimeException {
    private final int code;

    IncusRefusal(int code, String message) {
        super(message, null, true, false);
        this.code = code;
    }

    boolean isNotFound() {
        return code == 404;
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
