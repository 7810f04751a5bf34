package dev.shakedown.util;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file system that holds a folder. */
public record DiskSpace(Path folder) {
    /** As much as one trial may write, and many times what Postgres writes between two looks. */
    public static final int RESERVE_MIB = 256;

    /** More files than a trial usually makes, and fewer than a small disk has room for. */
    public static final int RESERVE_INODES = 10_000;

    private static final Pattern TOTAL_AND_FREE = Pattern.compile("[1-9]\\d* (\\d{1,18})\\s*");

    /** Whether less than the reserve is free. A folder that is missing, or on a disk of no stated size, is not low. */
    public boolean isLow() {
        File file = folder.toFile();
        return file.getUsableSpace() < (long) RESERVE_MIB << 20 && file.getTotalSpace() > 0;
    }

    /**
     * Whether fewer files than the reserve can still be made. Java cannot count inodes, so this starts a process. A disk
     * that states no number is not low.
     */
    public boolean isLowOnInodes() {
        HostCommand stat = HostCommand.of(List.of(
                "stat", "-f", "-c", "%c %d", "--", folder.toAbsolutePath().toString()));
        try {
            Matcher counts = TOTAL_AND_FREE.matcher(stat.ask("").text());
            return counts.matches() && Long.parseLong(counts.group(1)) < RESERVE_INODES;
        } catch (IOException e) {
            return false;
        }
    }
}
