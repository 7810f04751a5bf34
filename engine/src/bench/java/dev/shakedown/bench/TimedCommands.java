package dev.shakedown.bench;

import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs commands in a folder and times them. It counts on the process namespace that {@code scripts/bench} sets up. */
record TimedCommands(Path folder, Map<String, String> variables) {
    private static final double TICKS_PER_SECOND = 100;

    /** Where utime and cutime of proc_pid_stat(5) are, after the name. Each has its system time next to it. */
    private static final int OWN = 11;

    private static final int REAPED = 13;
    private static final Duration LINGER = Duration.ofMinutes(1);

    /** @param cpuSeconds of the command and all that it started, daemons included */
    record Timing(double wallSeconds, double cpuSeconds) {}

    /** Looks on while a command runs. */
    interface Watcher {
        Watcher NONE = process -> {};

        void watch(Process process) throws IOException, InterruptedException;
    }

    static String jdkProgram(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text + "\n");
    }

    /** Writes one of the benchmark's resources under the same file name. */
    void copy(String name) throws IOException {
        write(
                name,
                JarResources.text(
                        TimedCommands.class, Path.of(name).getFileName().toString()));
    }

    /** Returns what the command printed. */
    String run(List<String> command) throws IOException, InterruptedException {
        time(command, Watcher.NONE);
        return Files.readString(folder.resolve("stdout"));
    }

    /** @param log takes all that it prints */
    Process start(List<String> command, String log) throws IOException {
        return builder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile())
                .start();
    }

    private ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(Path.of("/dev/null").toFile());
        // A proxy is out of reach, and the user's own database is not the one to fill.
        builder.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy|SHAKEDOWN_DATABASE_URL"));
        builder.environment().putAll(variables);
        return builder;
    }

    Timing time(List<String> command, Watcher watcher) throws IOException, InterruptedException {
        ProcessBuilder builder = builder(command)
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile());
        Set<Long> bystanders = processes();
        double cpuBefore = reapedCpuSeconds();
        long start = System.nanoTime();
        Process process = builder.start();
        watcher.watch(process);
        int exitCode = process.waitFor();
        double wallSeconds = (System.nanoTime() - start) / 1e9;
        if (exitCode != 0) {
            String said = Files.readString(folder.resolve("stderr")) + Files.readString(folder.resolve("stdout"));
            throw new IOException(
                    String.join(" ", command) + " exited with " + exitCode + ":\n" + Texts.abridge(said, 4000));
        }
        awaitDaemons(bystanders);
        return new Timing(wallSeconds, reapedCpuSeconds() - cpuBefore);
    }

    private static void awaitDaemons(Set<Long> bystanders) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + LINGER.toNanos();
        while (!bystanders.containsAll(processes())) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("A process outlived its command, so its CPU time cannot be counted.");
            }
            Thread.sleep(20);
        }
    }

    private static Set<Long> processes() {
        return ProcessHandle.allProcesses().map(ProcessHandle::pid).collect(Collectors.toSet());
    }

    /** Commands are reaped by this process, and their daemons by the namespace's first. */
    private static double reapedCpuSeconds() throws IOException {
        return cpuSeconds(ProcessHandle.current().pid(), REAPED) + cpuSeconds(1, REAPED);
    }

    /** Of the namespace's processes, living or reaped. */
    static double cpuSecondsOfAllBut(long excepted) throws IOException {
        double seconds = 0;
        for (long process : processes()) {
            try {
                seconds += process == excepted ? 0 : cpuSeconds(process, OWN) + cpuSeconds(process, REAPED);
            } catch (IOException e) {
                if (ProcessHandle.of(process).isPresent()) {
                    throw e;
                }
            }
        }
        return seconds;
    }

    private static double cpuSeconds(long process, int field) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + process + "/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(fields[field]) + Long.parseLong(fields[field + 1])) / TICKS_PER_SECOND;
    }
}
