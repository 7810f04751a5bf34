package dev.shakedown.runtime.incus;

import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The hosts of the configuration, or else the local daemon. Nothing is contacted before a task needs it. */
public final class IncusHosts {

    private final List<IncusHostSettings> configured;
    private final List<Path> sockets;
    private final Supplier<Vertx> vertx;
    private final Map<IncusHostSettings, IncusApi> clients = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Survey survey;

    /** @param problems why each host that the scheduler lacks was left out */
    public record Survey(HostScheduler scheduler, List<String> problems) {
        public String problemText() {
            return String.join("; ", problems);
        }
    }

    /** @param root the top of the file system, below which a local daemon's socket is sought */
    public IncusHosts(InputNode section, HostMachine host, Path root, Supplier<Vertx> vertx) {
        this.vertx = vertx;
        sockets = IncusSockets.candidates(host, root);
        Map<String, IncusHostSettings> byAddress = new LinkedHashMap<>();
        section.allow("hosts").get("hosts").entries().forEach((name, node) -> {
            IncusHostSettings settings = IncusHostSettings.read(
                    name, node, host, () -> IncusSockets.find(sockets).orElse(sockets.getFirst()));
            IncusHostSettings other = byAddress.putIfAbsent(settings.endpoint().address(), settings);
            if (other != null) {
                node.problem("'" + name + "' has the same address as '" + other.name() + "'");
            }
        });
        configured = List.copyOf(byAddress.values());
    }

    public boolean areConfigured() {
        return !configured.isEmpty();
    }

    /** Asks every host at once, the first time, and keeps the answers. */
    public Survey survey() {
        lock.lock();
        try {
            if (survey == null) {
                survey = ask();
            }
            return survey;
        } finally {
            lock.unlock();
        }
    }

    /** @throws UserError if no host can be used */
    public List<IncusServer> require() {
        List<IncusServer> servers = survey().scheduler().servers();
        if (servers.isEmpty()) {
            throw new UserError(survey().problemText());
        }
        return servers;
    }

    public Optional<IncusApi> at(String address) {
        return all().stream()
                .filter(settings -> settings.endpoint().address().equals(address))
                .findFirst()
                .map(this::client);
    }

    private Survey ask() {
        List<Future<IncusServer>> answers = all().stream().map(this::ask).toList();
        List<IncusServer> servers = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Future<IncusServer> answer : answers) {
            try {
                servers.add(Await.awaitUninterruptibly(answer));
            } catch (TrialFault fault) {
                problems.add(fault.failure().reason());
            }
        }
        if (answers.isEmpty()) {
            problems.add("there is no Incus or LXD daemon here (no " + sockets.getFirst()
                    + (sockets.size() > 1 ? " or the like" : "") + "); see docs/incus.md");
        } else if (!servers.isEmpty()) {
            // Not a field: every command builds this class, and starting the logging would slow down --help.
            Logger log = LoggerFactory.getLogger(IncusHosts.class);
            problems.forEach(problem -> log.warn("{}; going on without it", problem));
        }
        return new Survey(new HostScheduler(servers), List.copyOf(problems));
    }

    private Future<IncusServer> ask(IncusHostSettings settings) {
        Promise<IncusServer> answer = Promise.promise();
        IncusApi api = client(settings);
        Thread.startVirtualThread(() -> {
            try {
                answer.complete(IncusServer.survey(settings, api));
            } catch (InterruptedException | RuntimeException e) {
                answer.fail(e);
            }
        });
        return answer.future();
    }

    private List<IncusHostSettings> all() {
        return areConfigured()
                ? configured
                : IncusSockets.find(sockets).map(IncusHostSettings::local).stream()
                        .toList();
    }

    private IncusApi client(IncusHostSettings settings) {
        return clients.computeIfAbsent(settings, key -> new IncusApi(new IncusConnection(vertx.get(), key), "default"));
    }
}
