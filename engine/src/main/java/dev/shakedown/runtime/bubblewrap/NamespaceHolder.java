package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.TrialFault;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process that does nothing but keep namespaces open. It reads a pipe from the engine, so it ends with the engine
 * however that ends.
 *
 * @param launcher waits for the holder, which the kernel ends last of all the processes in its namespace
 */
record NamespaceHolder(Process launcher, ProcessHandle holder) implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("(?s)(?=.*ready).*\"child-pid\": (\\d+).*}.*");

    /** @throws TrialFault blaming the environment */
    static NamespaceHolder start(ProcessBuilder builder) throws InterruptedException {
        Process launcher;
        try {
            launcher = SandboxProcess.fork(builder.redirectErrorStream(true));
        } catch (IOException e) {
            throw CommandSupervisor.notStarted(String.valueOf(e.getMessage()));
        }
        boolean started = false;
        try {
            Future<String> greeting = SandboxProcess.PIPES.submit(() -> greeting(launcher.getInputStream()));
            String printed = greeting.get(1, TimeUnit.MINUTES);
            Matcher ready = READY.matcher(printed);
            ProcessHandle holder = ready.matches()
                    ? ProcessHandle.of(Long.parseLong(ready.group(1))).orElse(null)
                    : null;
            if (holder == null) {
                throw CommandSupervisor.notStarted(printed.strip());
            }
            started = true;
            return new NamespaceHolder(launcher, holder);
        } catch (ExecutionException | TimeoutException e) {
            throw CommandSupervisor.notStarted("it gave no answer");
        } finally {
            if (!started) {
                launcher.destroyForcibly();
            }
        }
    }

    /** Returns when the holder is gone, on an interrupted thread too. */
    @Override
    public void close() {
        holder.destroyForcibly();
        launcher.onExit().join().destroy();
    }

    private static String greeting(InputStream output) throws IOException {
        StringBuilder printed = new StringBuilder();
        byte[] buffer = new byte[1024];
        for (int length = output.read(buffer); length >= 0; length = output.read(buffer)) {
            if (READY.matcher(printed.append(new String(buffer, 0, length, UTF_8)))
                    .matches()) {
                break;
            }
        }
        return printed.toString();
    }
}
