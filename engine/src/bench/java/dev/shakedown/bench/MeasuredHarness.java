package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program under measurement. */
interface MeasuredHarness {
    String name();

    Map<String, String> variables(Path folder, String baseUrl);

    /** Writes the input files, and returns the command to be timed. */
    List<String> prepare(TimedCommands shell, BenchWorkload workload, String baseUrl) throws IOException;

    StoredTotals stored(TimedCommands shell) throws IOException, InterruptedException;

    /** Readies the folder for the next run, so that only that run's results are found in it. */
    default void forgetResults(TimedCommands shell) throws IOException, InterruptedException {}
}
