package dev.shakedown.util;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This machine's memory, by which trials are admitted. */
public final class HostMemory {
    private static final Pattern AVAILABLE = Pattern.compile("MemAvailable: *(\\d+) kB");

    private HostMemory() {}

    /** {@link Long#MAX_VALUE} where the system does not say. */
    public static long freeMebibytes() {
        try {
            Matcher available = AVAILABLE.matcher(Files.readString(Path.of("/proc/meminfo")));
            return available.find() ? Long.parseLong(available.group(1)) >> 10 : Long.MAX_VALUE;
        } catch (IOException e) {
            return Long.MAX_VALUE;
        }
    }
}
