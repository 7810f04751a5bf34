package dev.shakedown.runtime.bubblewrap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out user ids when the engine is root. The kernel counts processes by user, so with one id for all, one trial's
 * fork bomb would starve the rest.
 */
final class SandboxUserIds {
    private final int first;
    private final int count;
    private final AtomicLong next = new AtomicLong(new SecureRandom().nextInt(Integer.MAX_VALUE));

    SandboxUserIds() {
        // Both ranges are ones that systemd and the distributions leave unused. Most containers have only 65,536 ids.
        boolean all = hasAllIds();
        first = all ? 1_900_000_000 : 60_706;
        count = all ? 100_000_000 : 478;
    }

    int next() {
        return first + (int) (next.getAndIncrement() % count);
    }

    private static boolean hasAllIds() {
        try {
            return Files.readString(Path.of("/proc/self/uid_map")).contains("4294967295");
        } catch (IOException e) {
            return false;
        }
    }
}
