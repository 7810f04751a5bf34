package dev.shakedown.engine.model;

import dev.shakedown.engine.model.wire.ApiError;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What an error means, from its body as well as its status. The first that fits is taken, so the order matters. */
enum ProviderErrorKind {
    /** The server could not read what the model wrote. First, because the message may quote any words of the model's. */
    GARBLED(Set.of("tool_use_failed"), "error parsing tool call|failed to parse (input at pos|tool call)"),
    /** One request is larger than the account's whole limit for a minute, and can never pass. */
    OVER_RATE_LIMIT(Set.of(), "request too large for .*(per min|tpm)|request too large.*limit \\d+, requested"),
    /** OpenRouter holds credit for each open request. */
    CREDIT_HELD(Set.of("in_flight_budget_exhausted"), "in_flight_budget_exhausted"),
    /** OpenRouter weighs each request's output cap against the credit, so a smaller or cheaper one may still pass. */
    UNAFFORDABLE(Set.of(), "fewer max_tokens|can only afford"),
    QUOTA(
            Set.of(
                    "insufficient_quota",
                    "credit_balance_exhausted",
                    "organization_usage_limit_exceeded",
                    "organization_spend_limit_exceeded",
                    "project_spend_limit_exceeded",
                    "api_key_spend_limit_exceeded",
                    "billing_hard_limit_reached",
                    "billing_not_active",
                    "billing_error",
                    "enforced_spend_limit_reached",
                    "payment_required",
                    "budget_exceeded"),
            "credit balance|(specified|reached your) (\\w+ ){0,3}usage limits|insufficient (credits|balance|funds)"
                    + "|key limit exceeded|budget.{0,40}exceeded|exceeded.{0,40}budget"
                    + "|(usage|used) \\$\\d.{0,80}\\$\\d"),
    /** Such limits are for one model, where credit is the account's. */
    DAILY_LIMIT(Set.of(), "per[ _-]?day|limit: 0\\b"),
    BAD_KEY(
            Set.of("invalid_api_key", "authentication_error", "api_key_invalid"),
            "api key not valid|(invalid|incorrect) (x-)?api[ -]key"),
    /** Before the overflow, because a message about tokens per minute can read like one. */
    THROTTLED(
            Set.of("rate_limit_exceeded", "rate_limit_error", "slow_down", "capacity_exhausted", "resource_exhausted"),
            "server busy|maximum pending requests"),
    /** The model used up its output cap before it had written anything that the server could return. */
    CAP_REACHED(Set.of(), "could not finish the message because max_tokens|model output limit was reached"),
    /** vLLM takes the prompt from the context, and complains of the cap that is left. */
    TOO_LONG(
            Set.of("context_length_exceeded", "exceed_context_size_error", "request_too_large"),
            "(prompt|input) is too long|exceeds? (the )?(available |model's |maximum )*context|maximum context length"
                    + "|model's context length|input token count|maximum model length|maximum prompt length"
                    + "|context[ _](length|window|size)[ _](has been )?exceeded|reduce the length of the messages"
                    + "|max_tokens must be at least 1, got (-\\d|0)|'max_(completion_)?tokens' is too large.*input tokens"),
    FILTERED(
            Set.of("content_filter", "content_policy_violation", "cyber_policy", "refusal"),
            "content (filtering|management) policy|flagged as (potentially )?violating|requires moderation"),
    UNKNOWN_MODEL(
            Set.of("model_not_found", "deploymentnotfound", "model_decommissioned"),
            "model.{0,120}(not found|does not exist|not exist)|not a valid model|(invalid|unknown) model|^model: "),
    BAD_PARAMETER(
            Set.of("unsupported_parameter", "unsupported_value", "unknown_parameter"),
            "(unsupported|unknown|unrecognized) (request )?(parameter|argument|field|value)|extra inputs are not permitted"
                    + "|does not support (tools|thinking)|requires --(jinja|enable-auto-tool-choice)"
                    + "|\\b(temperature|top_p|reasoning_effort|stream_options|max_tokens|max_completion_tokens)\\b"),
    /** Anthropic's name for a request that was cut on its way there. */
    PASSING(Set.of("overloaded_error"), "not valid json: (unexpected end|eof)"),
    UNKNOWN(Set.of(), "(?!)");

    private static final Set<String> PARAMETERS = Set.of(
            "temperature",
            "top_p",
            "seed",
            "reasoning_effort",
            "reasoning",
            "reasoning.effort",
            "stream",
            "stream_options",
            "max_tokens",
            "max_completion_tokens",
            "max_output_tokens");
    private static final int LONGEST_READ = 4_000;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<String> codes;

    private final Pattern phrases;

    ProviderErrorKind(Set<String> codes, String phrases) {
        this.codes = codes;
        this.phrases = Pattern.compile(phrases);
    }

    static ProviderErrorKind of(ApiError error) {
        String message = error.message();
        String text =
                message.substring(0, Math.min(message.length(), LONGEST_READ)).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(kind -> kind.isMarked(error)
                        || !Collections.disjoint(kind.codes, error.codes())
                        || (kind.trustsWords(error.status())
                                && kind.phrases.matcher(text).find()))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Signs other than a code or a phrase. */
    private boolean isMarked(ApiError error) {
        int status = error.status();
        JsonNode metadata = error.fields().path("metadata");
        return switch (this) {
            case QUOTA -> status == 402;
            case DAILY_LIMIT -> error.codes().stream().anyMatch(code -> code.contains("perday"));
            case BAD_KEY -> status == 401;
            case THROTTLED -> status == 429;
            case TOO_LONG -> status == 413;
            case FILTERED -> status == 403 && (metadata.has("reasons") || metadata.has("patterns"));
            case BAD_PARAMETER -> status / 100 == 4 && PARAMETERS.contains(error.param());
            default -> false;
        };
    }

    /** A server in trouble says all sorts of things, and none of them should stop a model. */
    private boolean trustsWords(int status) {
        return switch (this) {
            case UNAFFORDABLE, QUOTA, DAILY_LIMIT, BAD_KEY, UNKNOWN_MODEL, BAD_PARAMETER -> status / 100 == 4;
            default -> true;
        };
    }
}
