package dev.shakedown.benchmarks.dataops.endpoint;

import dev.shakedown.benchmarks.dataops.DataOpsOptions;
import dev.shakedown.engine.model.http.ServerUrls;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.InputNode;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code agents} in the configuration. It has a command or a URL.
 *
 * @param model null if it calls one by itself
 * @param passedVariables the names of those of the user's that a started agent gets
 * @param timeout for one request
 * @param capabilities what it can do beyond text
 */
record AgentSettings(
        String name,
        List<String> command,
        @Nullable URI url,
        @Nullable String model,
        List<String> passedVariables,
        Duration timeout,
        Duration startTimeout,
        int concurrency,
        Set<ModelCapability> capabilities,
        Site site) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
    private static final Set<String> PLACEHOLDERS = Set.of("data", "port", "site", "outside", "model");

    /**
     * Where the stand-in site is served.
     *
     * @param host as the agent reaches this machine
     * @param port 0 for any
     */
    record Site(String listen, String host, int port) {
        String authority(int actualPort) {
            return (host.contains(":") ? "[" + host + "]" : host) + ":" + actualPort;
        }
    }

    static AgentSettings read(String name, InputNode node) {
        node.allow(
                "command",
                "url",
                "model",
                "pass_env",
                "timeout",
                "start_timeout",
                "max_concurrency",
                "capabilities",
                "site");
        boolean started = node.get("command").isPresent();
        if (started == node.get("url").isPresent()) {
            node.problem(
                    "an agent has 'run', or else either a 'command' that starts its server or the 'url' where that runs");
        }
        if (!started && (node.get("model").isPresent() || node.get("pass_env").isPresent())) {
            node.problem("'model' and 'pass_env' are for an agent that is started with a 'command'");
        }
        InputNode site = node.get("site").allow("listen", "host", "port");
        int port = site.get("port").integer(1, 65_535).orElse(0);
        int most = started && port == 0 ? Integer.MAX_VALUE : 1;
        int concurrency = node.get("max_concurrency")
                .integer(1, Integer.MAX_VALUE)
                .orElse(Math.min(most, Runtime.getRuntime().availableProcessors()));
        if (concurrency > most) {
            node.get("max_concurrency")
                    .problem("an agent with a 'url', or with a fixed port for the site, takes one trial at a time");
        }
        String listen = site.get("listen").text().orElse("127.0.0.1");
        if (List.of("0.0.0.0", "::").contains(listen) && !site.get("host").isPresent()) {
            site.problem("'host' is missing: the name or address by which the agent reaches this machine");
        }
        return new AgentSettings(
                name,
                command(node.get("command")),
                url(node.get("url")),
                node.get("model").text().orElse(null),
                node.get("pass_env").texts(),
                node.get("timeout").duration().orElse(DEFAULT_TIMEOUT),
                node.get("start_timeout").duration().orElse(DEFAULT_TIMEOUT),
                concurrency,
                node.get("capabilities").isPresent()
                        ? DataOpsOptions.capabilities(node.get("capabilities"))
                        : Set.of(ModelCapability.values()),
                new Site(listen, site.get("host").text().orElse(listen), port));
    }

    /** The same agent, able to do no more than the model gateway offers with such a model. */
    AgentSettings limitedTo(Set<ModelCapability> offered) {
        Set<ModelCapability> both = capabilities.stream()
                .filter(able -> offered.contains(able) && able != ModelCapability.TRANSCRIPTION)
                .collect(Collectors.toSet());
        return new AgentSettings(
                name, command, url, model, passedVariables, timeout, startTimeout, concurrency, both, site);
    }

    /** What a sweep stores. A command's arguments may hold a key, so only its program is named. */
    Map<String, Object> stored() {
        return Map.of(
                "agent",
                url == null ? Map.of("program", command.getFirst()) : Map.of("url", url.toString()),
                "solver",
                "endpoint",
                "timeout",
                Durations.format(timeout),
                "capabilities",
                capabilities.stream().map(Texts::label).sorted().toList());
    }

    private static List<String> command(InputNode node) {
        List<String> words = node.texts();
        if (node.isPresent() && (!node.isList() || words.isEmpty())) {
            node.problem("'command' is a list of words, as in [my-agent, --data, \"{{data}}\", --port, \"{{port}}\"]");
        }
        words.stream()
                .flatMap(word -> Placeholders.PATTERN.matcher(word).results())
                .map(match -> match.group(1))
                .filter(name -> !PLACEHOLDERS.contains(name))
                .forEach(name -> node.problem("{{" + name + "}} is not known" + Texts.suggest(name, PLACEHOLDERS)));
        return words;
    }

    private static @Nullable URI url(InputNode node) {
        Optional<URI> url = node.text()
                .flatMap(text -> ServerUrls.parse(text.replaceFirst("/+$", ""), "http", "https"))
                .filter(parsed -> ServerUrls.login(parsed).isEmpty()
                        && parsed.getRawQuery() == null
                        && parsed.getRawFragment() == null);
        if (node.isPresent() && url.isEmpty()) {
            node.problem("'url' is an address such as http://127.0.0.1:8000, with no login and no query");
        }
        return url.orElse(null);
    }
}
