package dev.shakedown.engine.model;

import dev.shakedown.engine.model.http.HttpTransport;
import dev.shakedown.engine.model.limit.CallLimiter;
import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a {@link ModelClient} for each model, and makes clients share what their provider makes them share. Thread-safe. */
final class ModelClients implements AutoCloseable {

    /** A server and a hash of the credentials for it. Its quota is one. */
    private record Account(String server, String credentials) {}

    /** One model of an account. Its rate limit is one. */
    private record AccountModel(Account account, String modelId) {}

    private record SharedLimiter(CallLimiter limiter, List<ModelHealth> users) {}

    private final HostMachine host;
    private final Secrets secrets;
    private final Supplier<Vertx> vertx;
    private final SharedLimit.@Nullable Source quotas;
    private final boolean needsKeys;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<ModelSpec, ModelClient> clients = new HashMap<>();
    private final Map<AccountModel, SharedLimiter> limiters = new HashMap<>();
    private final Map<Account, Failure> spent = new HashMap<>();

    ModelClients(HostMachine host, Secrets secrets, Supplier<Vertx> vertx) {
        this(host, secrets, vertx, null, true);
    }

    private ModelClients(
            HostMachine host,
            Secrets secrets,
            Supplier<Vertx> vertx,
            SharedLimit.@Nullable Source quotas,
            boolean needsKeys) {
        this.quotas = quotas;
        this.needsKeys = needsKeys;
        this.host = host;
        this.secrets = secrets;
        this.vertx = vertx;
    }

    /** New clients, whose declared limits hold for other processes' calls too. */
    ModelClients sharing(SharedLimit.Source source) {
        return new ModelClients(host, secrets, vertx, source, true);
    }

    /** New clients that open even if a key is not set, for a process that calls no model itself. */
    ModelClients keyless() {
        return new ModelClients(host, secrets, vertx, null, false);
    }

    boolean areShared() {
        return quotas != null;
    }

    /** @throws UserError if a key, a proxy or a certificate file cannot be used */
    ModelClient open(ModelSpec spec) {
        lock.lock();
        try {
            return clients.computeIfAbsent(spec, this::connect);
        } finally {
            lock.unlock();
        }
    }

    private ModelClient connect(ModelSpec spec) {
        ModelProvider provider = spec.provider();
        Map<ModelProtocol, Map<String, String>> headers = new EnumMap<>(ModelProtocol.class);
        Account account = new Account(provider.baseUrl().toString(), "");
        try {
            spec.protocols()
                    .forEach(protocol -> headers.put(protocol, provider.requestHeaders(protocol, host, secrets)));
            account = account(provider);
        } catch (UserError missingKey) {
            if (needsKeys) {
                throw missingKey;
            }
        }
        HttpTransport transport = new HttpTransport(vertx, provider.baseUrl().url(), provider.caFile(), host, secrets);
        AccountModel model = new AccountModel(account, spec.id());
        SharedLimiter shared =
                limiters.computeIfAbsent(model, absent -> new SharedLimiter(limiter(spec), new ArrayList<>()));
        ModelHealth health = new ModelHealth(
                new ProviderOutage(spec.name(), provider.retryPolicy()),
                failure -> stopped(model, failure),
                failure -> spend(model.account(), failure));
        shared.users().add(health);
        Optional.ofNullable(spent.get(model.account())).ifPresent(health::stop);
        return new ModelClient(spec, headers, transport, shared.limiter(), health, secrets);
    }

    /** Processes know a model by its names, since machines may differ in their URLs, and nothing of a key may be stored. */
    private CallLimiter limiter(ModelSpec spec) {
        DeclaredLimits limits = spec.provider().limits();
        return new CallLimiter(
                limits,
                quotas == null || limits.equals(DeclaredLimits.NONE)
                        ? null
                        : quotas.of(spec.provider().name() + "/" + spec.id(), limits));
    }

    private Account account(ModelProvider provider) {
        Stream<String> key = Stream.ofNullable(provider.keyVariable()).flatMap(name -> host.variable(name).stream());
        Stream<String> headers = provider.headers().stream()
                .filter(RequestHeader::isSecret)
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
                Map.copyOf(limiters).forEach((model, shared) -> {
                    if (model.account().equals(account)) {
                        shared.users().forEach(user -> user.stop(failure));
                    }
                });
            }
        } finally {
            lock.unlock();
        }
    }

    /** Two names can share a limiter while only one has a wrong parameter, so it stops with the last of them. */
    private void stopped(AccountModel model, Failure failure) {
        lock.lock();
        try {
            SharedLimiter shared = limiters.get(model);
            if (shared != null
                    && shared.users().stream().allMatch(user -> user.stopped().isPresent())) {
                limiters.remove(model);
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
            clients.values().removeIf(client -> {
                boolean stopped = client.health.stopped().isPresent();
                if (stopped) {
                    limiters.values().forEach(shared -> shared.users().remove(client.health));
                    client.close();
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
            clients.values().forEach(ModelClient::close);
        } finally {
            lock.unlock();
        }
    }
}
