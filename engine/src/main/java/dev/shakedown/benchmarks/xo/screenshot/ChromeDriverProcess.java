package dev.shakedown.benchmarks.xo.screenshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A ChromeDriver process on a loopback port, with a folder for all that it and its browser write. */
public final class ChromeDriverProcess implements AutoCloseable {
    private static final String SCRIPT = JarResources.text(ChromeDriverProcess.class, "driver.txt");
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)\\.");

    private final Path folder;
    private final Process process;

    public ChromeDriverProcess(HostMachine host, Path program) throws IOException {
        folder = Files.createTempDirectory("shakedown-browser-");
        HostCommand driver = HostCommand.of(
                        List.of("bash", "-c", SCRIPT, folder.toString(), program.toString(), "--port=0"))
                .with(Map.of(
                        "PATH",
                        host.variable("PATH").orElse("/usr/bin:/bin"),
                        "HOME",
                        folder.toString(),
                        "TMPDIR",
                        folder.toString()));
        try {
            process = driver.start(log());
        } catch (IOException e) {
            UntrustedTrees.delete(folder);
            throw e;
        }
    }

    public Path folder() {
        return folder;
    }

    public URI awaitAddress(Duration timeLimit) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeLimit.toNanos();
        while (true) {
            boolean ended = Files.exists(folder.resolve("ended"));
            String said = new String(Files.readAllBytes(log()), UTF_8);
            Matcher started = STARTED.matcher(said);
            if (started.find()) {
                return URI.create("http://127.0.0.1:" + started.group(1));
            }
            if (ended || System.nanoTime() - deadline > 0) {
                throw new IOException("chromedriver did not start: "
                        + Texts.abridge(said.strip().replace('\n', ' '), 300));
            }
            Thread.sleep(Duration.ofMillis(50));
        }
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    private Path log() {
        return folder.resolve("driver.log");
    }
}
