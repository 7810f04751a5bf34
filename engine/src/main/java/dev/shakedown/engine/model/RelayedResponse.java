package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shakedown.engine.model.http.EventSink;
import dev.shakedown.engine.model.http.ExchangeResult;
import dev.shakedown.engine.model.wire.ApiError;
import dev.shakedown.engine.model.wire.ResponseDecoder;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.RelayedCall;
import dev.shakedown.util.Secrets;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Passes one try's response on to an agent as it comes, line by line and without secrets, while a decoder reads it. */
final class RelayedResponse implements EventSink {
    /** These describe the connection or the account, and not the reply. */
    private static final Pattern WITHHELD = Pattern.compile(
            "connection|keep-alive|transfer-encoding|content-length|set-cookie|alt-svc|.*-(organization|project|workspace)(-id)?");

    private static final Pattern ONLY_USAGE =
            Pattern.compile("(?m)^data:(?=.*\"choices\": ?\\[]).*\"usage\": ?\\{.*\\R{0,2}");
    private static final Set<Integer> FAULTY_REQUEST = Set.of(400, 413, 422);

    private final RelayedCall call;
    private final ResponseDecoder decoder;
    private final Secrets secrets;
    private final boolean dropsUsage;

    /** What has not been passed on, with a character for each byte. */
    private final StringBuilder held = new StringBuilder();

    private Map<String, String> headers = Map.of();
    private boolean hasEvent;

    /** @param dropsUsage whether the agent did not ask for the event that holds only the usage */
    RelayedResponse(RelayedCall call, ResponseDecoder decoder, Secrets secrets, boolean dropsUsage) {
        this.call = call;
        this.decoder = decoder;
        this.secrets = secrets;
        this.dropsUsage = dropsUsage;
    }

    @Override
    public int event(byte[] data, int length) {
        hasEvent = true;
        return decoder.event(data, length);
    }

    @Override
    public boolean finished() {
        return decoder.finished();
    }

    /** Nothing goes out before a first sound event, so that a stream that opens with an error can be tried again. */
    @Override
    public void received(MultiMap responseHeaders, byte[] chunk) {
        held.append(new String(chunk, ISO_8859_1));
        int wholeLines = held.lastIndexOf("\n") + 1;
        if (hasEvent && !decoder.finished() && wholeLines > 0) {
            headers = headers.isEmpty() ? passed(responseHeaders) : headers;
            call.stream(headers, clean(held.substring(0, wholeLines)));
            held.delete(0, wholeLines);
        }
    }

    void conclude(ExchangeResult.Response response) {
        Buffer body = response.body();
        call.conclude(
                response.status(),
                passed(response.headers()),
                clean(body == null ? held.toString() : body.toString(ISO_8859_1)));
    }

    /** What is wrong with the request itself is the agent's to put right, as by shortening its conversation. */
    CallFailure rejected(ExchangeResult.Response response, CallFailure failure) {
        boolean aboutRequest = failure.failure().blame() == Blame.MODEL
                || (FAULTY_REQUEST.contains(response.status())
                        && failure.failure().cause() == FailureCause.MISCONFIGURED
                        && !concernsEveryCall(response));
        if (!aboutRequest) {
            return failure;
        }
        conclude(response);
        return new CallFailure(CallFailure.Remedy.LEAVE_TO_AGENT, failure.failure(), null, failure.billed());
    }

    private static boolean concernsEveryCall(ExchangeResult.Response response) {
        ProviderErrorKind kind = ProviderErrorKind.of(ApiError.of(response.status(), String.valueOf(response.body())));
        return kind == ProviderErrorKind.BAD_KEY || kind == ProviderErrorKind.UNKNOWN_MODEL;
    }

    private byte[] clean(String text) {
        return secrets.mask(dropsUsage ? ONLY_USAGE.matcher(text).replaceAll("") : text)
                .getBytes(ISO_8859_1);
    }

    private Map<String, String> passed(MultiMap all) {
        Map<String, String> passed = new LinkedHashMap<>();
        all.forEach((name, value) -> passed.put(name.toLowerCase(Locale.ROOT), secrets.mask(value)));
        passed.keySet().removeIf(WITHHELD.asMatchPredicate());
        return passed;
    }
}
