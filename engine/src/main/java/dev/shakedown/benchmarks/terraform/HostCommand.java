package dev.shakedown.benchmarks.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.MachineSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the tool outside the sandbox, which is only done with the engine's own arguments and files. */
final class HostCommand {
    private HostCommand() {}

    /** @return both streams together as {@code stdout} */
    static MachineSession.Output run(Path folder, Map<String, String> variables, Duration timeLimit, List<String> line)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile("shakedown-", ".log");
        try (InputStream said = Files.newInputStream(log)) {
            ProcessBuilder builder = new ProcessBuilder(line)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().clear();
            builder.environment().putAll(variables);
            builder.environment()
                    .keySet()
                    .removeIf(name -> name.startsWith("TF_CLI_ARGS")
                            || name.startsWith("TF_LOG")
                            || name.equals("TF_DATA_DIR")
                            || name.equals("TF_WORKSPACE"));
            builder.environment().put("CHECKPOINT_DISABLE", "1");
            Process process = builder.start();
            try {
                // Both ends are open, so the file needs no name, and a kill leaves nothing behind.
                Files.delete(log);
                process.getOutputStream().close();
                if (!process.waitFor(timeLimit.toSeconds(), TimeUnit.SECONDS)) {
                    throw new IOException("no answer in " + timeLimit.toSeconds() + " s");
                }
                return new MachineSession.Output(process.exitValue(), new String(said.readAllBytes(), UTF_8), "");
            } finally {
                process.destroyForcibly();
            }
        } finally {
            Files.deleteIfExists(log);
        }
    }
}
