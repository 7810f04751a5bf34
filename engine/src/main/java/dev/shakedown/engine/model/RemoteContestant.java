package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.limit.CallLimiter;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A provider's model in a sweep. */
final class RemoteContestant implements Contestant {
    /** A budget lowers no cap below this, since too many replies would be cut off and asked for again. */
    private static final int LEAST_LOWERED_CAP = 16_000;

    private final ModelSpec spec;
    private final ModelClients clients;
    private final ModelClient client;
    private final Set<ModelClient> helperClients = ConcurrentHashMap.newKeySet();
    private final boolean hourWrites;

    RemoteContestant(ModelSpec spec, ModelClients clients) {
        this(spec, clients, clients.open(spec));
    }

    private RemoteContestant(ModelSpec spec, ModelClients clients, ModelClient client) {
        this.spec = spec;
        this.clients = clients;
        this.client = client;
        this.hourWrites = spec.params().cachesForAnHour();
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
    public Set<ModelCapability> capabilities() {
        return spec.abilities().capabilities();
    }

    @Override
    public List<ModelProtocol> protocols() {
        return spec.protocols();
    }

    @Override
    public Model play(Trial trial, CallMeter meter) {
        Model conversation = new RetryingModel(spec, client, meter, trial.seniority());
        return Model.capable(capabilities(), request -> {
            AuxiliaryRequest auxiliary = request.auxiliary();
            if (auxiliary != null && !capabilities().contains(auxiliary.capability())) {
                throw new TrialFault(
                        FailureCause.UNSUPPORTED, auxiliary.capability().skipReason());
            }
            return helper(request)
                    .<Model>map(helper -> new RetryingModel(helper, open(helper), meter, trial.seniority()))
                    .orElse(conversation)
                    .reply(request);
        });
    }

    private ModelClient open(ModelSpec helper) {
        ModelClient opened = clients.open(helper);
        helperClients.add(opened);
        return opened;
    }

    private Optional<ModelSpec> helper(ModelRequest request) {
        return Optional.ofNullable(request.auxiliary())
                .map(auxiliary -> spec.abilities().helpers().get(auxiliary.capability()));
    }

    @Override
    public Optional<BigDecimal> ceiling(ModelRequest request) {
        if (request.relayed() != null) {
            return RelayEncoder.ceiling(spec, request.relayed().request());
        }
        Optional<ModelSpec> helper = helper(request);
        if (helper.isPresent()) {
            long tokens = TokenBounds.most(request, spec.params());
            // A helper with no price is reserved for at the model's, so that a budget still counts its calls.
            return helper.map(ModelSpec::price)
                    .or(() -> Optional.ofNullable(spec.price()))
                    .map(price -> price.most(
                                    tokens, request.auxiliary() instanceof AuxiliaryRequest.Embed ? 0 : tokens, false)
                            .add(price.ofAudio(TokenBounds.mostSeconds(request))));
        }
        TokenPrice price = spec.price();
        Integer cap = Optional.ofNullable(spec.paramsFor(request).maxTokens())
                .or(spec::outputCap)
                .orElse(null);
        if (price == null || (cap == null && price.output().signum() > 0)) {
            return Optional.empty();
        }
        long input = TokenBounds.most(request, spec.params()) + client.truncationDetector.unseenInput();
        return Optional.of(price.most(input, requireNonNullElse(cap, 0), hourWrites));
    }

    @Override
    public Model consult(CallMeter meter) {
        return new RetryingModel(spec, client, meter, 0);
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
    public ModelRequest within(ModelRequest request, BigDecimal usd) {
        Integer own = spec.facts().outputCap();
        if (own == null
                || request.relayed() != null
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

    private boolean costsAtMost(ModelRequest request, BigDecimal usd) {
        return ceiling(request).filter(most -> most.compareTo(usd) > 0).isEmpty();
    }

    @Override
    public Optional<BigDecimal> price(TokenUsage usage) {
        return Optional.ofNullable(spec.price())
                .map(price -> price.of(usage, hourWrites ? usage.cacheWriteTokens() : 0));
    }

    @Override
    public int usefulConcurrency() {
        return client.health.outage.isOn() ? 1 : client.limiter.usefulConcurrency();
    }

    @Override
    public Optional<SweepWait> waiting() {
        ProviderOutage outage = client.health.outage;
        if (outage.isOn()) {
            return Optional.of(new SweepWait(
                    SweepWait.Kind.RATE_LIMIT, name(), "the provider is down, and is being probed", outage.held()));
        }
        CallLimiter.State state = client.limiter.state();
        String detail = switch (state.hold()) {
            case NOTHING -> null;
            case CONCURRENCY -> "at its limit of " + Texts.count(state.limit(), "call") + " in flight";
            case PACE -> "calls are spaced to the rate that the provider accepts";
            case PAUSE -> "the provider is refusing calls for now";
            case REQUESTS_PER_MINUTE -> "at its requests_per_minute";
            case TOKENS_PER_MINUTE -> "at its tokens_per_minute";
        };
        return Optional.ofNullable(detail)
                .map(text -> new SweepWait(SweepWait.Kind.RATE_LIMIT, name(), text, state.waiting()));
    }

    @Override
    public Optional<Failure> stopped() {
        return client.health
                .stopped()
                .or(() -> helperClients.stream()
                        .flatMap(helper -> helper.health.stopped().stream())
                        .filter(ModelHealth::passesInTime)
                        .findFirst());
    }

    Contestant priced() throws InterruptedException {
        if (!spec.provider().isOpenRouter()
                || (spec.price() != null && spec.outputCap().isPresent())) {
            return this;
        }
        try {
            return new RemoteContestant(spec.knowing(OpenRouterPrices.lookUp(client, spec.id())), clients, client);
        } catch (TrialFault e) {
            if (spec.price() != null) {
                return this;
            }
            throw new UserError("the price of '" + spec.id() + "' cannot be looked up: " + e.getMessage(), e);
        }
    }
}
