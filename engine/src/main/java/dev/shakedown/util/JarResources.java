package dev.shakedown.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Text that ships in the jar, such as prompts. */
public final class JarResources {
    private JarResources() {}

    /** Reads a file that lies beside the class, without its last line break. */
    public static String text(Class<?> owner, String name) {
        try (InputStream stream = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8).stripTrailing();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
