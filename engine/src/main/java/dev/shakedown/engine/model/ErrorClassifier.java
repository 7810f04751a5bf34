package dev.shakedown.engine.model;

import dev.shakedown.engine.model.CallFailure.Remedy;
import dev.shakedown.engine.model.http.ExchangeResult;
import dev.shakedown.engine.model.wire.ApiError;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.Failure.Circumstance;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.Durations;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Decides what a failed try means for one model, and words it for the user, with secrets masked. */
final class ErrorClassifier {
    private static final Pattern CONTEXT_LENGTH = Pattern.compile("context length (?:is|of) (?:only )?(\\d{1,9})");
    private static final Set<Integer> GATEWAY_TIMEOUTS = Set.of(504, 524);
    private static final Set<String> CLIENT_ERRORS = Set.of("invalid_request_error", "invalid_prompt");

    private final ModelSpec spec;
    private final Secrets secrets;
    private final String provider;

    ErrorClassifier(ModelSpec spec, Secrets secrets) {
        this.spec = spec;
        this.secrets = secrets;
        this.provider = "the provider '" + spec.provider().name() + "'";
    }

    CallFailure of(ExchangeResult.Broken broken) {
        String reason = ApiError.excerpt(secrets.mask(broken.reason()));
        String away = provider + " cannot be reached at " + spec.provider().baseUrl() + " (" + reason + ")";
        return switch (broken.kind()) {
            case UNREACHABLE ->
                unbilled(
                        Remedy.RECONNECT,
                        FailureCause.UNAVAILABLE,
                        away + "; check the URL, and that the server is running");
            case NO_DESCRIPTORS ->
                unbilled(
                        Remedy.SLOW_DOWN,
                        FailureCause.SETUP_FAILED,
                        "this process has run out of file descriptors (" + reason
                                + "); raise 'ulimit -n', or lower --concurrency");
            case UNTRUSTED ->
                unbilled(
                        Remedy.STOP_IF_UNPROVEN,
                        FailureCause.MISCONFIGURED,
                        away + "; check the URL, or name the server's authority in ca_file or SSL_CERT_FILE");
            case CUT -> unusable(reason);
            case TIMED_OUT -> unusable(reason).with(Circumstance.CALL_TIMED_OUT);
            case ENDLESS -> new CallFailure(Remedy.GIVE_UP, new Failure(FailureCause.TOKEN_LIMIT, reason), null, true);
            case OVERSIZED ->
                new CallFailure(Remedy.GIVE_UP, new Failure(FailureCause.UNAVAILABLE, reason), null, true);
        };
    }

    CallFailure unusable(String reason) {
        return new CallFailure(
                Remedy.RETRY, new Failure(FailureCause.UNAVAILABLE, provider + " failed: " + reason), null, true);
    }

    /** @param afterOutput whether the model had begun to answer */
    CallFailure of(ApiError error, MultiMap headers, boolean afterOutput) {
        Duration hint = RetryHints.read(headers, error, Instant.now()).orElse(null);
        ProviderErrorKind kind = ProviderErrorKind.of(error);
        // Azure reports a full minute's allowance as spent quota, and says when to come back.
        if (kind == ProviderErrorKind.QUOTA
                && error.codes().contains("insufficient_quota")
                && headers.contains("retry-after")
                && hint != null) {
            kind = ProviderErrorKind.THROTTLED;
        }
        String said = " (" + (error.status() > 0 ? "HTTP " + error.status() + ": " : "")
                + ApiError.excerpt(secrets.mask(error.message())) + ")";
        CallFailure failure = advise(kind, error, headers, said);
        boolean waits = failure.remedy() == Remedy.SLOW_DOWN || failure.remedy() == Remedy.RETRY;
        if (waits && hint != null && spec.provider().retryPolicy().isTooLong(hint)) {
            FailureCause cause =
                    failure.remedy() == Remedy.SLOW_DOWN ? FailureCause.OUT_OF_QUOTA : FailureCause.UNAVAILABLE;
            failure =
                    stop(cause, " asks for a wait of " + Durations.format(hint) + said + "; resume the sweep after it");
        }
        boolean billed = afterOutput
                || kind == ProviderErrorKind.GARBLED
                || kind == ProviderErrorKind.CAP_REACHED
                || GATEWAY_TIMEOUTS.contains(error.status());
        return new CallFailure(failure.remedy(), failure.failure(), hint, billed);
    }

    private CallFailure advise(ProviderErrorKind kind, ApiError error, MultiMap headers, String said) {
        return switch (kind) {
            case OVER_RATE_LIMIT ->
                giveUp(
                        FailureCause.THROTTLED,
                        "the request is larger than the account's limit of tokens a minute" + said);
            case CREDIT_HELD, THROTTLED ->
                unbilled(Remedy.SLOW_DOWN, FailureCause.THROTTLED, provider + " is throttling" + said);
            case DAILY_LIMIT ->
                stop(
                        FailureCause.OUT_OF_QUOTA,
                        " allows this model no more calls today" + said + "; resume the sweep later");
            case UNAFFORDABLE ->
                giveUp(
                        FailureCause.OUT_OF_QUOTA,
                        provider + " has too little credit for this request" + said
                                + "; add some and resume the sweep, or set a lower params.max_tokens");
            case CAP_REACHED -> giveUp(FailureCause.TOKEN_LIMIT, "the reply reached its output cap" + said);
            case QUOTA ->
                unbilled(
                        Remedy.STOP_ACCOUNT,
                        FailureCause.OUT_OF_QUOTA,
                        provider + " has no quota or credit left" + said
                                + "; add some or wait for more, then resume the sweep");
            case BAD_KEY -> stop(FailureCause.MISCONFIGURED, " refused the key" + said + "; " + keyAdvice());
            case TOO_LONG ->
                capFillsContext(error)
                        ? stop(
                                FailureCause.MISCONFIGURED,
                                " has no room for any prompt" + said + "; lower params.max_tokens")
                        : giveUp(
                                FailureCause.CONTEXT_OVERFLOW,
                                "the conversation does not fit the model's context" + said);
            case FILTERED ->
                giveUp(FailureCause.REFUSAL, "a content filter stopped the request" + said)
                        .with(Circumstance.REQUEST_REJECTED);
            case GARBLED ->
                giveUp(FailureCause.NO_ANSWER, "the server could not parse what the model wrote" + said)
                        .with(Circumstance.REQUEST_REJECTED);
            case UNKNOWN_MODEL ->
                stop(
                        FailureCause.MISCONFIGURED,
                        " does not have the model '" + spec.id() + "'" + said + "; check the id");
            case BAD_PARAMETER ->
                stop(
                        FailureCause.MISCONFIGURED,
                        " refused a setting of '" + spec.name() + "'" + said + "; change the model's params or api");
            case PASSING -> retry(error, said);
            case UNKNOWN -> byStatus(error, headers, said);
        };
    }

    private CallFailure byStatus(ApiError error, MultiMap headers, String said) {
        int status = error.status();
        JsonNode stated = error.fields().path("availability").path("retryable");
        String retryable = stated.isBoolean() ? stated.toString() : headers.get("x-should-retry");
        boolean passing = status >= 500
                || status == 408
                || status == 409
                || (status == 0 && Collections.disjoint(error.codes(), CLIENT_ERRORS));
        if ("true".equals(retryable) || (passing && !"false".equals(retryable))) {
            return retry(error, said);
        }
        if (status == 403 || status == 407) {
            return suspect(" denied access" + said + "; " + (status == 403 ? keyAdvice() : "check the proxy's login"));
        }
        if (status == 404 || status == 405 || status / 100 == 3) {
            return suspect(" has no model '" + spec.id() + "' for the "
                    + spec.api().label() + " API at " + spec.provider().baseUrl() + said
                    + "; check the id and the URL, which usually ends in /v1");
        }
        return giveUp(
                passing ? FailureCause.UNAVAILABLE : FailureCause.MISCONFIGURED,
                provider + " refused the request" + said);
    }

    /** An overflow that the output cap causes by itself is the user's mistake, not the model's. */
    private boolean capFillsContext(ApiError error) {
        Matcher length = CONTEXT_LENGTH.matcher(error.message());
        Integer cap = spec.params().maxTokens();
        return cap != null && length.find() && cap >= Integer.parseInt(length.group(1));
    }

    private String keyAdvice() {
        String variable = spec.provider().keyVariable();
        return variable == null ? "name the key's variable in api_key_env" : "check " + variable;
    }

    private CallFailure retry(ApiError error, String said) {
        boolean timedOut = error.status() == 408 || GATEWAY_TIMEOUTS.contains(error.status());
        return unbilled(Remedy.RETRY, FailureCause.UNAVAILABLE, provider + " failed" + said)
                .with(timedOut ? Circumstance.CALL_TIMED_OUT : null);
    }

    private CallFailure stop(FailureCause cause, String predicate) {
        return unbilled(Remedy.STOP, cause, provider + predicate);
    }

    private CallFailure suspect(String predicate) {
        return unbilled(Remedy.STOP_IF_UNPROVEN, FailureCause.MISCONFIGURED, provider + predicate);
    }

    private static CallFailure giveUp(FailureCause cause, String reason) {
        return unbilled(Remedy.GIVE_UP, cause, reason);
    }

    private static CallFailure unbilled(Remedy remedy, FailureCause cause, String reason) {
        return new CallFailure(remedy, new Failure(cause, reason), null, false);
    }
}
