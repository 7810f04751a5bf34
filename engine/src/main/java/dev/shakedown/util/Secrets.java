package dev.shakedown.util;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The keys and passwords that this command knows, so that none reaches a log, the database or a message. */
public final class Secrets {
    /** A shorter value is a stand-in for a local server, such as "none", and masking it would garble ordinary text. */
    private static final int SHORTEST = 8;

    private final CopyOnWriteArrayList<String> values = new CopyOnWriteArrayList<>();

    public void add(String secret) {
        if (secret.length() >= SHORTEST) {
            values.addIfAbsent(secret);
        }
    }

    public String mask(String text) {
        String masked = text;
        for (String secret : values) {
            masked = masked.replace(secret, "[secret]");
        }
        return masked;
    }

    public List<String> all() {
        return List.copyOf(values);
    }
}
