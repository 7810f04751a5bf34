package dev.shakedown.agents.gateway;

import dev.shakedown.engine.model.wire.RelayedBody;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.RelayedCall;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import dev.shakedown.util.Texts;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * One run of an agent's only way to a model. It takes calls that bear its own token, and puts each through the trial's
 * model on a thread of its own. When the run must end, it refuses the call and then tells whoever {@link #watch}es.
 */
public final class ModelGateway implements AutoCloseable {
    /** Holds the model's id. */
    public static final String MODEL_VARIABLE = "AGENT_MODEL";

    /** Also the most that one agent's open requests may hold together, so that it cannot exhaust the heap. */
    private static final int LARGEST_REQUEST = 32 << 20;

    private static final int MOST_OPEN_CALLS = 64;
    private static final int LONGEST_HEAD = 64 * 1024;
    private static final long CLOCK_MILLIS = 250;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Vertx vertx;
    private final GatewayModel target;
    private final Model model;
    private final GatewayRecord record;
    private final HttpServer server;
    private final String token;
    private final Set<GatewayCall> open = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile Handler<HttpServerRequest> tools =
            request -> request.response().setStatusCode(404).end();
    private volatile long timer = -1;

    private ModelGateway(Vertx vertx, GatewayModel target, Model model, Agent.Limits limits) {
        this.vertx = vertx;
        this.target = target;
        this.model = model;
        record = new GatewayRecord(limits, System::nanoTime);
        token = "trial-" + HexFormat.of().toHexDigits(RANDOM.nextLong())
                + HexFormat.of().toHexDigits(RANDOM.nextLong());
        server = vertx.createHttpServer(new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setHandle100ContinueAutomatically(true)
                .setMaxHeaderSize(LONGEST_HEAD));
    }

    /** @param model the trial's */
    public static ModelGateway open(
            Vertx vertx, SocketAddress address, GatewayModel target, Model model, Agent.Limits limits) {
        ModelGateway gateway = new ModelGateway(vertx, target, model, limits);
        try {
            Await.awaitUninterruptibly(gateway.server
                    .requestHandler(gateway::serve)
                    .exceptionHandler(brokenConnection -> {})
                    .listen(address));
        } catch (Await.Failed e) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "the model gateway cannot listen on " + address + ": " + e.getMessage());
        }
        return gateway;
    }

    /** Only if it listens on one. */
    public int port() {
        return server.actualPort();
    }

    public String token() {
        return token;
    }

    /**
     * Those by which the providers' own libraries find it.
     *
     * @param origin as the agent reaches it, such as {@code http://127.0.0.1:8000}
     */
    public Map<String, String> variables(String origin) {
        return Map.of(
                "OPENAI_BASE_URL",
                origin + "/v1",
                "OPENAI_API_KEY",
                token,
                "ANTHROPIC_BASE_URL",
                origin,
                "ANTHROPIC_API_KEY",
                token,
                "GOOGLE_GEMINI_BASE_URL",
                origin,
                "GEMINI_API_KEY",
                token,
                MODEL_VARIABLE,
                target.id());
    }

    /**
     * Lets the agent reach another server by the same bridge.
     *
     * @return its path, which holds the token
     */
    public String serveTools(Handler<HttpServerRequest> handler) {
        tools = handler;
        return toolsPath();
    }

    /** Has the agent stopped. {@link #finish} tells of the reason, unless the run had ended before. */
    public void end(RuntimeException reason) {
        record.end(reason);
        stopped.complete(null);
    }

    /** Starts the agent's working time. The result completes, perhaps on an event loop, when the agent must be stopped. */
    public CompletableFuture<Void> watch() {
        record.startClock();
        timer = vertx.setPeriodic(CLOCK_MILLIS, id -> {
            if (record.isOutOfTime()) {
                stopped.complete(null);
            }
        });
        return stopped;
    }

    /** Takes no more calls. It waits for those that were sent, so that they are charged at what they cost. */
    public GatewayOutcome finish() throws InterruptedException {
        stopTakingCalls();
        for (GatewayCall call : open) {
            call.join();
        }
        return record.outcome();
    }

    @Override
    public void close() {
        stopTakingCalls();
        open.forEach(GatewayCall::abort);
    }

    private void stopTakingCalls() {
        vertx.cancelTimer(timer);
        record.close();
        open.forEach(GatewayCall::withdraw);
        Await.awaitUninterruptibly(server.close().otherwiseEmpty());
    }

    private String toolsPath() {
        return "/mcp/" + token;
    }

    private void serve(HttpServerRequest request) {
        if (toolsPath().equals(request.path())) {
            tools.handle(request);
            return;
        }
        GatewayRequest asked = new GatewayRequest(request);
        GatewayResponse response =
                new GatewayResponse(request.response(), asked.protocol().orElse(ModelProtocol.CHAT));
        request.exceptionHandler(hungUp -> {});
        if (!asked.bears(token)) {
            turnAway(
                    request,
                    response,
                    401,
                    "the key is not this trial's; take it from OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY");
        } else if (asked.listsModels()) {
            response.json(Map.of("object", "list", "data", List.of(Map.of("id", target.id(), "object", "model"))));
        } else if (asked.protocol().isEmpty() && !asked.embeds()) {
            turnAway(request, response, 404, "the model gateway has no " + request.method() + " " + request.path());
        } else if (open.size() >= MOST_OPEN_CALLS) {
            response.error(429, "at most " + MOST_OPEN_CALLS + " calls may be open at once");
        } else {
            receive(request, asked, response);
        }
    }

    /** Only a POST can have been meant for the model. */
    private void turnAway(HttpServerRequest request, GatewayResponse response, int status, String reason) {
        if (request.method().equals(HttpMethod.POST)) {
            record.noteMisdirected("the agent's call was turned away: " + Texts.abridge(reason, 300));
        }
        response.error(status, reason);
    }

    private void receive(HttpServerRequest request, GatewayRequest asked, GatewayResponse response) {
        GatewayCall call = new GatewayCall(response, open);
        Buffer body = Buffer.buffer();
        request.response().closeHandler(closed -> call.withdraw());
        request.handler(chunk -> {
            if (!call.isWithdrawn() && call.hold(chunk.length()) <= LARGEST_REQUEST) {
                body.appendBuffer(chunk);
            } else {
                call.withdraw();
            }
        });
        request.endHandler(end -> {
            if (request.bytesRead() > LARGEST_REQUEST) {
                response.error(413, "the request is larger than " + (LARGEST_REQUEST >> 20) + " MiB");
            } else if (call.isWithdrawn()) {
                response.error(429, "the open calls may hold at most " + (LARGEST_REQUEST >> 20) + " MiB together");
            } else {
                call.start(() -> answer(call, asked, body.getBytes(), response));
            }
        });
    }

    private void answer(GatewayCall call, GatewayRequest asked, byte[] body, GatewayResponse response) {
        Future<Void> sent;
        try {
            sent = asked.embeds()
                    ? embed(call, new GatewayEmbeddings(body), response)
                    : relay(call, asked, body, response);
        } catch (IllegalArgumentException malformed) {
            record.noteMisdirected("the agent's call was turned away: " + malformed.getMessage());
            sent = response.error(400, String.valueOf(malformed.getMessage()));
        }
        if (record.hasEnded()) {
            // An agent that does not read its refusal is stopped all the same.
            sent.timeout(1, TimeUnit.SECONDS).onComplete(done -> stopped.complete(null));
        }
    }

    private Future<Void> relay(GatewayCall call, GatewayRequest asked, byte[] bytes, GatewayResponse response) {
        ModelProtocol protocol = asked.protocol().orElseThrow();
        if (!target.protocols().contains(protocol)) {
            String reason = "the agent called the " + protocol.label() + " API, and " + target.describeProtocols();
            record.noteMisdirected(reason);
            return response.error(404, reason);
        }
        RelayedBody body = new RelayedBody(protocol, bytes);
        RelayedCall relayed = call.carrying(asked.with(body, bytes, record.tokens()));
        Optional<GatewayRecord.Ticket> ticket = record.admit(true);
        return ticket.isEmpty()
                ? response.refuse(record.refusal())
                : ask(
                        call,
                        ticket.get(),
                        ModelRequest.relaying(relayed, record.unseen(body.told())),
                        response,
                        reply -> response.end());
    }

    private Future<Void> embed(GatewayCall call, GatewayEmbeddings embeddings, GatewayResponse response) {
        if (!model.capabilities().contains(ModelCapability.EMBEDDINGS)) {
            return response.error(404, "'" + target.name() + "' has no 'embeddings' in the configuration");
        }
        ModelRequest request = embeddings.request();
        Optional<GatewayRecord.Ticket> ticket = record.admit(false);
        return ticket.isEmpty()
                ? response.refuse(record.refusal())
                : ask(call, ticket.get(), request, response, reply -> response.json(embeddings.response(reply)));
    }

    private Future<Void> ask(
            GatewayCall call,
            GatewayRecord.Ticket ticket,
            ModelRequest request,
            GatewayResponse response,
            Function<ModelReply, Future<Void>> deliver) {
        ModelReply reply;
        try {
            reply = model.reply(request);
        } catch (InterruptedException withdrawn) {
            record.withdrawn(ticket, call.waited());
            return response.cut();
        } catch (TrialFault fault) {
            // The agent may mend a request that was rejected, or ask again for a reply that broke off.
            record.failed(ticket, fault.failure(), response.hasBegun() || response.isConcluded() || call.isWithdrawn());
            return response.isConcluded()
                    ? response.end()
                    : response.refuse(fault.failure().reason());
        } catch (RuntimeException e) {
            record.abandoned(ticket, e);
            return response.refuse(record.refusal());
        }
        if (response.hasBegun() || !call.isWithdrawn()) {
            record.replied(ticket, reply);
        } else {
            record.repliedTooLate(ticket, reply, call.waited());
        }
        return deliver.apply(reply);
    }
}
