package dev.shakedown.ui.cli;

import dev.shakedown.engine.person.Person;
import dev.shakedown.engine.person.PersonTurn;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.Durations;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A script as the person of a try. Its steps come over the socket, and take turns on the thread that made this. */
final class TryServer implements Person {
    private static final Duration LAST_REPLY_LIMIT = Duration.ofSeconds(10);

    private final TrySocket socket;
    private final Duration idleLimit;
    private final PrintWriter starter;
    private final Thread trialThread = Thread.currentThread();
    private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();
    private final Set<Thread> connections = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private @Nullable ServerSocketChannel listener;
    private @Nullable Step current;
    private boolean closing;

    private record Step(TryRequest request, CompletableFuture<TryReply> reply) {}

    /** @param starter gets the first reply, as a line of JSON */
    TryServer(TrySocket socket, Duration idleLimit, PrintWriter starter) {
        this.socket = socket;
        this.idleLimit = idleLimit;
        this.starter = starter;
    }

    @Override
    public String answer(PersonTurn turn) throws InterruptedException {
        if (current == null) {
            listen();
            String id = socket.id();
            TryReply question = TryReply.question(
                    ExitCode.OK,
                    turn,
                    "\nGo on with: shakedown try " + id + (turn.hasTools() ? " --exec COMMAND," : "")
                            + " --finish [--answer TEXT] or --abandon. It ends by itself after "
                            + Durations.format(idleLimit) + " without one.");
            tellStarter(new TryReply(ExitCode.OK, id + "\n\n" + question.output(), question.message()));
        } else {
            current.reply()
                    .complete(TryReply.question(ExitCode.GOES_ON, turn, "\nNot graded yet: the task asks for more."));
        }
        while (true) {
            Step step = steps.poll(idleLimit.toMillis(), TimeUnit.MILLISECONDS);
            if (step == null) {
                throw new TrialAbandoned(TrialAbandoned.Reason.PERSON_LEFT, "it was idle for too long");
            }
            current = step;
            TryRequest request = step.request();
            if (!request.runsSomething()) {
                return request.text();
            }
            step.reply()
                    .complete(
                            request.action() == TryRequest.Action.EXEC
                                    ? TryReply.ofCommand(turn, request.text())
                                    : TryReply.ofCall(turn, request.text()));
        }
    }

    /**
     * Answers whoever still waits. The environment is gone by now.
     *
     * @param grade null if there is none
     */
    void end(@Nullable TryReply grade) throws InterruptedException {
        synchronized (this) {
            closing = true;
            Thread.interrupted();
        }
        if (listener == null) {
            if (grade != null) {
                tellStarter(grade);
            }
            return;
        }
        try {
            listener.close();
            Files.deleteIfExists(socket.path());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (grade != null && current != null) {
            current.reply()
                    .complete(
                            current.request().runsSomething()
                                    ? new TryReply(ExitCode.NOT_RUN, grade.output(), "shakedown: that ended the try")
                                    : grade);
        }
        ended.complete(null);
        for (Thread connection : connections) {
            connection.join(LAST_REPLY_LIMIT);
        }
    }

    private void tellStarter(TryReply reply) {
        starter.println(Json.write(reply));
        starter.flush();
    }

    private void listen() {
        try {
            ServerSocketChannel opened = socket.listen();
            listener = opened;
            Thread.ofVirtual().name("try-listener").start(() -> accept(opened));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen at " + socket.path(), e);
        }
    }

    private void accept(ServerSocketChannel opened) {
        try {
            while (true) {
                SocketChannel connection = opened.accept();
                Thread thread = Thread.ofVirtual().name("try-step").unstarted(() -> serve(connection));
                connections.add(thread);
                thread.start();
            }
        } catch (IOException closed) {
            // The try is over.
        }
    }

    private void serve(SocketChannel connection) {
        try (connection) {
            if (socket.isOwners(connection)) {
                TrySocket.reply(connection, await(TrySocket.receive(connection)));
            }
        } catch (IOException gone) {
            // The script stopped waiting, and the try goes on.
        } finally {
            connections.remove(Thread.currentThread());
        }
    }

    private TryReply await(TryRequest request) {
        if (request.action() == TryRequest.Action.ABANDON) {
            abandon();
            ended.join();
            return new TryReply(ExitCode.OK, "", "Abandoned " + socket.id() + ".");
        }
        Step step = new Step(request, new CompletableFuture<>());
        steps.add(step);
        CompletableFuture.anyOf(step.reply(), ended).join();
        return step.reply().getNow(request.refusal(socket.id() + " ended before this was done"));
    }

    /** It does not wait for a command that is running. */
    private synchronized void abandon() {
        if (!closing) {
            closing = true;
            trialThread.interrupt();
        }
    }
}
