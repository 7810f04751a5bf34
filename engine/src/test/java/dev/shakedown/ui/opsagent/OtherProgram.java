package dev.shakedown.ui.opsagent;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A real process that holds files open, and answers each line of input with a line. */
final class OtherProgram implements AutoCloseable {
    private final Process process;

    OtherProgram(String... command) throws IOException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    String ask(String line) {
        try {
            process.outputWriter().append(line).append('\n').flush();
            return process.inputReader().readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.outputWriter().close();
        process.waitFor();
    }
}
