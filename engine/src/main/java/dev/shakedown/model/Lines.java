package dev.shakedown.model;

import dev.shakedown.core.Failure;
import dev.shakedown.core.UserError;
import dev.shakedown.model.http.Transport;
import dev.shakedown.model.limit.Limiter;
import dev.shakedown.model.limit.Limits;
import dev.shakedown.model.limit.Quota;
import dev.shakedown.support.Hashes;
import dev.shakedown.support.Host;
import dev.shakedown.support.Secrets;
import io.vertx.core.Vertx;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a {@link Line} for each model, and makes lines share what their provider makes them share. Thread-safe. */
final class Lines implements AutoCloseable {

    /** A server and a hash of the credentials for it. Its quota is one. */
    private record Account(String server, String credentials) {}

    /** One model of an account. Its rate limit is one. */
    private record Lane(Account account, String modelId) {}

    private record Shared(Limiter limiter, List<Health> users) {}

    private final Host host;
    private final Secrets secrets;
    private final Supplier<Vertx> vertx;
    private final Quota.@Nullable Source quotas;
    private final boolean needsKeys;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<ModelSpec, Line> lines = new HashMap<>();
    private final Map<Lane, Shared> lanes = new HashMap<>();
    private final Map<Account, Failure> spent = new HashMap<>();

    Lines(Host host, Secrets secrets, Supplier<Vertx> vertx) {
        this(host, secrets, vertx, null, true);
    }

    private Lines(Host host, Secrets secrets, Supplier<Vertx> vertx, Quota.@Nullable Source quotas, boolean needsKeys) {
        this.quotas = quotas;
        this.needsKeys = needsKeys;
        this.host = host;
        this.secrets = secrets;
        this.vertx = vertx;
    }

    /** New lines, whose declared limits hold for other processes' calls too. */
    Lines sharing(Quota.Source source) {
        return new Lines(host, secrets, vertx, source, true);
    }

    /** New lines that open even if a key is not set, for a process that calls no model itself. */
    Lines keyless() {
        return new Lines(host, secrets, vertx, null, false);
    }

    boolean areShared() {
        return quotas != null;
    }

    /** @throws UserError if a key, a proxy or a certificate file cannot be used */
    Line open(ModelSpec spec) {
        lock.lock();
        try {
            return lines.computeIfAbsent(spec, this::connect);
        } finally {
            lock.unlock();
        }
    }

    private Line connect(ModelSpec spec) {
        Provider provider = spec.provider();
        Map<String, String> headers = Map.of();
        Account account = new Account(provider.baseUrl().toString(), "");
        try {
            headers = provider.requestHeaders(spec.api(), host, secrets);
            account = account(provider);
        } catch (UserError missingKey) {
            if (needsKeys) {
                throw missingKey;
            }
        }
        Transport transport = new Transport(vertx, provider.baseUrl().url(), provider.caFile(), host, secrets);
        Lane lane = new Lane(account, spec.id());
        Shared shared = lanes.computeIfAbsent(lane, absent -> new Shared(limiter(spec), new ArrayList<>()));
        Health health = new Health(
                new Outage(spec.name(), provider.patience()),
                failure -> stopped(lane, failure),
                failure -> spend(lane.account(), failure));
        shared.users().add(health);
        Optional.ofNullable(spent.get(lane.account())).ifPresent(health::stop);
        return new Line(spec, headers, transport, shared.limiter(), health, secrets);
    }

    /** Processes know a lane by its names, since machines may differ in their URLs, and nothing of a key may be stored. */
    private Limiter limiter(ModelSpec spec) {
        Limits limits = spec.provider().limits();
        return quotas == null || limits.equals(Limits.NONE)
                ? new Limiter(limits)
                : new Limiter(limits, quotas.of(spec.provider().name() + "/" + spec.id(), limits));
    }

    private Account account(Provider provider) {
        Stream<String> key = Stream.ofNullable(provider.keyVariable()).flatMap(name -> host.variable(name).stream());
        Stream<String> headers = provider.headers().stream()
                .filter(Header::isSecret)
                .map(header -> header.resolve(provider.name(), host, secrets));
        URI url = provider.baseUrl().url();
        Stream<String> inUrl = Stream.of(url.getRawAuthority(), String.valueOf(url.getRawQuery()));
        return new Account(
                provider.baseUrl().toString(),
                Hashes.hex(Stream.of(key, headers, inUrl).flatMap(part -> part).toArray(String[]::new)));
    }

    private void spend(Account account, Failure failure) {
        lock.lock();
        try {
            if (spent.putIfAbsent(account, failure) == null) {
                Map.copyOf(lanes).forEach((lane, shared) -> {
                    if (lane.account().equals(account)) {
                        shared.users().forEach(user -> user.stop(failure));
                    }
                });
            }
        } finally {
            lock.unlock();
        }
    }

    /** Two names can share a limiter while only one has a wrong parameter, so it stops with the last of them. */
    private void stopped(Lane lane, Failure failure) {
        lock.lock();
        try {
            Shared shared = lanes.get(lane);
            if (shared != null
                    && shared.users().stream().allMatch(user -> user.stopped().isPresent())) {
                lanes.remove(lane);
                shared.limiter().stop(failure);
            }
        } finally {
            lock.unlock();
        }
    }

    void forgetStopped() {
        lock.lock();
        try {
            spent.clear();
            lines.values().removeIf(line -> {
                boolean stopped = line.health.stopped().isPresent();
                if (stopped) {
                    lanes.values().forEach(shared -> shared.users().remove(line.health));
                    line.close();
                }
                return stopped;
            });
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            lines.values().forEach(Line::close);
        } finally {
            lock.unlock();
        }
    }
}
