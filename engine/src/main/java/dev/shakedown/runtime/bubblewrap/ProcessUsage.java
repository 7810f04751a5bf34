package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a command's processes use at one moment, read from /proc.
 *
 * @param unlinked bytes in files that were deleted and are still open
 * @param running whether any of them wants a processor now
 */
record ProcessUsage(long memory, long threads, long unlinked, Duration processorTime, boolean running) {
    private static final Pattern FIELD =
            Pattern.compile("^(RssAnon|RssShmem|VmSwap|Threads|State):\\s+(\\w+)", Pattern.MULTILINE);

    static ProcessUsage of(List<ProcessHandle> processes) {
        long memory = 0;
        long threads = 0;
        boolean running = false;
        Duration time = Duration.ZERO;
        Map<Object, Long> unlinked = new HashMap<>();
        for (ProcessHandle process : processes) {
            Path folder = Path.of("/proc", Long.toString(process.pid()));
            for (Matcher field = FIELD.matcher(status(folder)); field.find(); ) {
                switch (field.group(1)) {
                    case "Threads" -> threads += Long.parseLong(field.group(2));
                    case "State" -> running |= field.group(2).equals("R");
                    default -> memory += 1024 * Long.parseLong(field.group(2));
                }
            }
            time = time.plus(process.info().totalCpuDuration().orElse(Duration.ZERO));
            findUnlinked(folder.resolve("fd"), unlinked);
        }
        return new ProcessUsage(
                memory,
                threads,
                unlinked.values().stream().mapToLong(Long::longValue).sum(),
                time,
                running);
    }

    private static String status(Path process) {
        try {
            return new String(Files.readAllBytes(process.resolve("status")), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    private static void findUnlinked(Path descriptors, Map<Object, Long> sizes) {
        try (DirectoryStream<Path> open = Files.newDirectoryStream(descriptors)) {
            for (Path descriptor : open) {
                if (Files.readSymbolicLink(descriptor).toString().endsWith(" (deleted)")) {
                    BasicFileAttributes file = Files.readAttributes(descriptor, BasicFileAttributes.class);
                    sizes.put(file.fileKey(), file.size());
                }
            }
        } catch (IOException | DirectoryIteratorException ignored) {
            // The process ended or closed the file meanwhile.
        }
    }
}
