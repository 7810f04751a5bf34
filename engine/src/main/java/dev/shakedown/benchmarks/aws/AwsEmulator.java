package dev.shakedown.benchmarks.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.GuestProcess;
import dev.shakedown.runtime.bubblewrap.PortBridge;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.Durations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;

/** One trial's emulator. It runs among a sandbox's services, and ends with that sandbox. */
final class AwsEmulator {
    private static final Duration REPLY_LIMIT = Duration.ofMinutes(3);
    private static final int LONGEST_REPLY = 16 << 20;
    private static final int LONGEST_LOG = 600;
    private static final Map<String, String> SETTINGS = Map.of(
            "AUTH", "true",
            "MINISTACK_ACCOUNT_ID", AwsTools.ACCOUNT,
            "MINISTACK_REGION", AwsTools.REGION,
            "MINISTACK_WORKER_THREADS", "16",
            "LOG_LEVEL", "ERROR",
            "SFTP_ENABLED", "false",
            "IOT_MTLS_ENABLED", "false");

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final AtomicReference<String> log = new AtomicReference<>("");
    private final GuestProcess process;
    private final PortBridge bridge;
    private volatile CompletableFuture<String> reply = new CompletableFuture<>();

    /**
     * What the emulator holds, and what was asked of it since {@link #begin}.
     *
     * @param calls those that are not mere reads, each with its {@code action} and whether it {@code succeeded}
     * @param gaps the actions that it lacked
     */
    record Report(Map<String, Resource> resources, List<Map<String, Object>> calls, List<String> gaps) {}

    record Resource(String identity, Map<String, Object> fields) {}

    /** Returns once it listens. */
    AwsEmulator(SandboxGuest guest) throws InterruptedException {
        Path folder = guest.scratch().folder("socket").path();
        bridge = guest.scratch().bridge(AwsTools.PORT);
        process = guest.services(List.of(SandboxMount.writable(folder, "/run/emulator")))
                .spawn(
                        List.of(AwsTools.PYTHON, AwsTools.SCRIPTS + "/emulator.py", "/run/emulator/socket"),
                        CommandContext.DEFAULT.with(SETTINGS),
                        this::receive,
                        data -> log.updateAndGet(kept -> {
                            String all = kept + new String(data, UTF_8);
                            return all.substring(Math.max(0, all.length() - LONGEST_LOG));
                        }));
        awaitReply(FailureCause.SETUP_FAILED);
        try {
            // A Lambda function could put a link in the socket's place, so it is moved out of reach before any can run.
            Files.move(folder.resolve("socket"), bridge.socket(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw SandboxFolder.lost(e);
        }
    }

    /** The way in, for commands in other sandboxes. */
    PortBridge bridge() {
        return bridge;
    }

    /** Forgets the calls so far, which were the task's own. */
    void begin() throws InterruptedException {
        ask("begin");
    }

    Report report() throws InterruptedException {
        return Json.MAPPER.readValue(ask("report"), Report.class);
    }

    /** @throws TrialFault blaming the environment if it has ended */
    void requireRunning() {
        if (process.exit().isDone()) {
            throw ended(FailureCause.ENVIRONMENT_LOST);
        }
    }

    private String ask(String command) throws InterruptedException {
        reply = new CompletableFuture<>();
        process.write((command + "\n").getBytes(UTF_8));
        return awaitReply(FailureCause.ENVIRONMENT_LOST);
    }

    private String awaitReply(FailureCause otherwise) throws InterruptedException {
        try {
            if (CompletableFuture.anyOf(reply, process.exit()).get(REPLY_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    instanceof String text) {
                return text;
            }
            throw ended(otherwise);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof TrialFault fault ? fault : ended(otherwise);
        } catch (TimeoutException e) {
            throw new TrialFault(otherwise, "the AWS emulator did not answer within " + Durations.format(REPLY_LIMIT));
        }
    }

    private void receive(byte[] data) {
        if (line.size() > LONGEST_REPLY) {
            reply.completeExceptionally(
                    new TrialFault(FailureCause.RESOURCE_LIMIT, "the account holds more than can be listed in 16 MiB"));
        } else if (data.length > 0) {
            line.writeBytes(data);
            if (data[data.length - 1] == '\n') {
                String text = line.toString(UTF_8);
                line.reset();
                reply.complete(text);
            }
        }
    }

    private TrialFault ended(FailureCause cause) {
        return new TrialFault(cause, ("the AWS emulator has ended. " + log.get()).strip());
    }
}
