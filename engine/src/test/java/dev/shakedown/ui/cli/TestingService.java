package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.Installation;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.web.ApiClient;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command that serves, run in-process beside a {@link TestingCli} on the same folder and database. */
public final class TestingService implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("https?://127\\.0\\.0\\.1:\\d+(?=[/\\n])");

    public final String address;
    public final ApiClient api;

    private final StringWriter said = new StringWriter();
    private final InterruptRouter interrupts = new InterruptRouter();
    private final FutureTask<Integer> command;
    private Runnable release = () -> {};

    /** @param line arguments, split at spaces */
    public TestingService(TestingCli cli, String line) throws Exception {
        this(cli, TestingCli.CHECKOUT, line);
    }

    TestingService(TestingCli cli, Path installation, String line) throws Exception {
        PrintWriter both = new PrintWriter(said);
        Invocation invocation = new Invocation(
                Map.copyOf(cli.environment),
                cli.folder,
                new Installation(installation),
                both,
                both,
                false,
                cli.typed == null ? null : new BufferedReader(new StringReader(cli.typed)),
                interrupts);
        command = new FutureTask<>(() -> ShakedownCli.run(invocation, (line + " --port 0").split(" ", -1)));
        Thread.ofPlatform().daemon().start(command);
        Eventually.holds(() -> command.isDone() || ADDRESS.matcher(said()).find());
        address = addressIn(said());
        api = new ApiClient(address);
    }

    static String addressIn(String output) {
        Matcher printed = ADDRESS.matcher(output);
        assertThat(printed.find()).as("an address in: %s", output).isTrue();
        return printed.group();
    }

    /** Lets go of what the service's sweeps may wait for, so that a failed test ends. */
    TestingService beforeClosing(Runnable release) {
        this.release = release;
        return this;
    }

    public String said() {
        return said.toString();
    }

    /** Presses Ctrl-C, and gives the exit code. */
    public int stop() throws Exception {
        interrupts.signal();
        return command.get();
    }

    @Override
    public void close() {
        release.run();
        api.close();
        try {
            stop();
        } catch (Exception e) {
            throw new AssertionError(said(), e);
        }
    }
}
