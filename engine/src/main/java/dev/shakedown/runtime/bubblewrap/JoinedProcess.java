package dev.shakedown.runtime.bubblewrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * A program in a lasting sandbox. A relay outside the sandbox ends each of its streams with a mark and the exit code,
 * and goes on taking what the program's children write.
 */
final class JoinedProcess implements GuestProcess {
    /** The relay's two subshells and the launcher stand between it and the program. */
    static final int PROGRAM_DEPTH = 4;

    private static final String RELAY = JarResources.text(JoinedProcess.class, "relay.txt");
    private static final int CODE_LENGTH = 3;

    /** Says that the sandbox has started. The folder and variables then come as input, where no other process can see them. */
    private static final String HANDSHAKE =
            "__newline='\n'; printf . && IFS= read -r __line && eval \"$__line\" && unset OLDPWD && exec \"$@\"";

    private final Process relay;
    private final String mark;
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Integer> exit;
    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private CompletableFuture<?> written = CompletableFuture.completedFuture(null);
    private volatile Consumer<byte[]> stdout = data -> started.complete(data[0] == '.');
    private volatile Consumer<byte[]> stderr = complaints::writeBytes;

    private interface Writing {
        void to(OutputStream input) throws IOException;
    }

    private JoinedProcess(Process relay, String mark) {
        this.relay = relay;
        this.mark = mark;
        this.exit = follow(relay.getInputStream(), data -> stdout.accept(data))
                .thenCombine(follow(relay.getErrorStream(), data -> stderr.accept(data)), (code, same) -> code)
                .thenApply(code -> {
                    started.complete(false);
                    if (code < 0) {
                        throw new TrialFault(FailureCause.ENVIRONMENT_LOST, "the sandbox ended during a command");
                    }
                    return code;
                });
    }

    /** The arguments for {@link GuestLauncher#join}. The program does not run before {@link #release}. */
    static List<String> held(List<String> program) {
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", HANDSHAKE, "sh"));
        line.addAll(program);
        return line;
    }

    static JoinedProcess start(GuestLauncher launcher, List<String> joining) throws IOException {
        // Output that ends in the mark's first character is held back until more comes, so that one is a rare one.
        String mark = "\u001e" + UUID.randomUUID();
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", RELAY, mark));
        line.addAll(joining);
        return new JoinedProcess(SandboxProcess.fork(launcher.detached(line)), mark);
    }

    ProcessHandle relay() {
        return relay.toHandle();
    }

    /** Whether the sandbox has started. That is settled before any of the program runs. */
    boolean startsWithin(Duration limit) throws InterruptedException {
        try {
            return started.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }

    String complaints() {
        return complaints.toString(UTF_8).strip();
    }

    void release(String folder, Map<String, String> variables, Consumer<byte[]> output, Consumer<byte[]> errors) {
        stdout = output;
        stderr = errors;
        StringBuilder line = new StringBuilder("cd " + Texts.shellWord(folder));
        variables.forEach((name, value) -> line.append(" && export " + Texts.shellWord(name + "=" + value)));
        write((line.toString().replace("\n", "'\"$__newline\"'") + "\n").getBytes(UTF_8));
    }

    @Override
    public void write(byte[] input) {
        if (input.length > 0) {
            queue(stream -> {
                stream.write(input);
                stream.flush();
            });
        }
    }

    @Override
    public void endInput() {
        queue(OutputStream::close);
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    @Override
    public void close() {
        stdout = ignored -> {};
        stderr = ignored -> {};
        endInput();
    }

    /** Once its namespace is gone, this returns when the exit code is known, on an interrupted thread too. */
    void finish(Duration patience) {
        exit.handle((code, failure) -> true)
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (relay.isAlive()) {
            relay.descendants().forEach(ProcessHandle::destroyForcibly);
            relay.toHandle().destroyForcibly();
        }
    }

    private synchronized void queue(Writing writing) {
        written = written.thenRunAsync(
                () -> {
                    try {
                        writing.to(relay.getOutputStream());
                    } catch (IOException ignored) {
                        // A program need not read its input.
                    }
                },
                SandboxProcess.PIPES);
    }

    /** The number after the mark, or -1 if the stream ends without one. */
    private CompletableFuture<Integer> follow(InputStream pipe, Consumer<byte[]> receiver) {
        CompletableFuture<Integer> code = new CompletableFuture<>();
        SandboxProcess.PIPES.execute(() -> {
            try (pipe) {
                code.complete(passUpToMark(pipe, receiver));
                pipe.transferTo(OutputStream.nullOutputStream());
            } catch (IOException ignored) {
                // The relay has ended.
            } finally {
                code.complete(-1);
            }
        });
        return code;
    }

    private int passUpToMark(InputStream pipe, Consumer<byte[]> receiver) throws IOException {
        byte[] buffer = new byte[16_384];
        String pending = "";
        for (int length = pipe.read(buffer); length >= 0; length = pipe.read(buffer)) {
            pending += new String(buffer, 0, length, ISO_8859_1);
            int end = pending.indexOf(mark);
            if (end < 0) {
                int last = pending.lastIndexOf(mark.charAt(0));
                end = last >= 0 && mark.startsWith(pending.substring(last)) ? last : pending.length();
            }
            if (end > 0) {
                receiver.accept(pending.substring(0, end).getBytes(ISO_8859_1));
                pending = pending.substring(end);
            }
            if (pending.length() >= mark.length() + CODE_LENGTH) {
                return Integer.parseInt(pending.substring(mark.length(), mark.length() + CODE_LENGTH));
            }
        }
        return -1;
    }
}
