package dev.shakedown.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Capability;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Errand;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Meter;
import dev.shakedown.core.Model;
import dev.shakedown.core.Request;
import dev.shakedown.core.Trial;
import dev.shakedown.core.Usage;
import dev.shakedown.core.UserError;
import dev.shakedown.core.Wait;
import dev.shakedown.model.limit.Limiter;
import dev.shakedown.support.Texts;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A provider's model in a sweep. */
final class RemoteContestant implements Contestant {
    /** A budget lowers no cap below this, since too many replies would be cut off and asked for again. */
    private static final int LEAST_LOWERED_CAP = 16_000;

    private final ModelSpec spec;
    private final Lines lines;
    private final Line line;
    private final Set<Line> helperLines = ConcurrentHashMap.newKeySet();
    /** Cache entries live for an hour only where the request asks for that. */
    private final boolean hourWrites;

    RemoteContestant(ModelSpec spec, Lines lines) {
        this(spec, lines, lines.open(spec));
    }

    private RemoteContestant(ModelSpec spec, Lines lines, Line line) {
        this.spec = spec;
        this.lines = lines;
        this.line = line;
        this.hourWrites = spec.params().extraBody().toString().contains("ttl=1h");
    }

    @Override
    public String name() {
        return spec.name();
    }

    @Override
    public boolean scripted() {
        return false;
    }

    @Override
    public Map<String, Object> settings() {
        return spec.settings();
    }

    @Override
    public Set<Capability> capabilities() {
        return spec.abilities().capabilities();
    }

    @Override
    public Model play(Trial trial, Meter meter) {
        Model conversation = new Conversation(spec, line, meter, trial.seniority());
        return Model.capable(capabilities(), request -> {
            Errand errand = request.errand();
            if (errand != null && !capabilities().contains(errand.capability())) {
                throw new Fault(Cause.UNSUPPORTED, errand.capability().lack());
            }
            return helper(request)
                    .<Model>map(helper -> new Conversation(helper, open(helper), meter, trial.seniority()))
                    .orElse(conversation)
                    .reply(request);
        });
    }

    private Line open(ModelSpec helper) {
        Line opened = lines.open(helper);
        helperLines.add(opened);
        return opened;
    }

    private Optional<ModelSpec> helper(Request request) {
        return Optional.ofNullable(request.errand())
                .map(errand -> spec.abilities().helpers().get(errand.capability()));
    }

    @Override
    public Optional<BigDecimal> ceiling(Request request) {
        Optional<ModelSpec> helper = helper(request);
        if (helper.isPresent()) {
            long tokens = TokenBounds.most(request, spec.params());
            // A helper with no price is reserved for at the model's, so that a budget still counts its calls.
            return helper.map(ModelSpec::price)
                    .or(() -> Optional.ofNullable(spec.price()))
                    .map(price -> price.most(tokens, request.errand() instanceof Errand.Embed ? 0 : tokens, false)
                            .add(price.ofAudio(TokenBounds.mostSeconds(request))));
        }
        Price price = spec.price();
        Integer cap = Optional.ofNullable(spec.paramsFor(request).maxTokens())
                .or(spec::outputCap)
                .orElse(null);
        if (price == null || (cap == null && price.output().signum() > 0)) {
            return Optional.empty();
        }
        long input = TokenBounds.most(request, spec.params()) + line.watch.unseenInput();
        return Optional.of(price.most(input, requireNonNullElse(cap, 0), hourWrites));
    }

    @Override
    public Model consult(Meter meter) {
        return new Conversation(spec, line, meter, 0);
    }

    @Override
    public Optional<Integer> outputCap() {
        return spec.outputCap();
    }

    @Override
    public Optional<Integer> contextWindow() {
        return Optional.ofNullable(spec.facts().contextWindow());
    }

    @Override
    public Request within(Request request, BigDecimal usd) {
        Integer own = spec.facts().outputCap();
        if (own == null
                || own <= LEAST_LOWERED_CAP
                || spec.params().maxTokens() != null
                || helper(request).isPresent()
                || costsAtMost(request, usd)) {
            return request;
        }
        // Halving leaves room for the prompt where a model's own cap is its whole context.
        int cap = own / 2;
        while (cap > LEAST_LOWERED_CAP && !costsAtMost(request.cappedAt(cap), usd)) {
            cap /= 2;
        }
        return request.cappedAt(Math.max(cap, LEAST_LOWERED_CAP));
    }

    private boolean costsAtMost(Request request, BigDecimal usd) {
        return ceiling(request).filter(most -> most.compareTo(usd) > 0).isEmpty();
    }

    @Override
    public Optional<BigDecimal> price(Usage usage) {
        return Optional.ofNullable(spec.price())
                .map(price -> price.of(usage, hourWrites ? usage.cacheWriteTokens() : 0));
    }

    @Override
    public int appetite() {
        return line.health.outage.isOn() ? 1 : line.limiter.appetite();
    }

    @Override
    public Optional<Wait> waiting() {
        Outage outage = line.health.outage;
        if (outage.isOn()) {
            return Optional.of(
                    new Wait(Wait.Kind.RATE_LIMIT, name(), "the provider is down, and is being probed", outage.held()));
        }
        Limiter.State state = line.limiter.state();
        String detail = switch (state.hold()) {
            case NOTHING -> null;
            case CONCURRENCY -> "at its limit of " + Texts.count(state.limit(), "call") + " in flight";
            case PACE -> "calls are spaced to the rate that the provider accepts";
            case PAUSE -> "the provider is refusing calls for now";
            case REQUESTS_PER_MINUTE -> "at its requests_per_minute";
            case TOKENS_PER_MINUTE -> "at its tokens_per_minute";
        };
        return Optional.ofNullable(detail).map(text -> new Wait(Wait.Kind.RATE_LIMIT, name(), text, state.waiting()));
    }

    @Override
    public Optional<Failure> stopped() {
        return line.health
                .stopped()
                .or(() -> helperLines.stream()
                        .flatMap(helper -> helper.health.stopped().stream())
                        .filter(Health::passesInTime)
                        .findFirst());
    }

    Contestant priced() throws InterruptedException {
        if (!spec.provider().isOpenRouter()
                || (spec.price() != null && spec.outputCap().isPresent())) {
            return this;
        }
        try {
            return new RemoteContestant(spec.knowing(OpenRouterPrices.lookUp(line, spec.id())), lines, line);
        } catch (Fault e) {
            if (spec.price() != null) {
                return this;
            }
            throw new UserError("the price of '" + spec.id() + "' cannot be looked up: " + e.getMessage(), e);
        }
    }
}
