package dev.shakedown.runtime.oci;

import dev.shakedown.runtime.TarArchives;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.BoundedWebClient.Response;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;

/** Builds and pulls the images that an engine lacks. Thread-safe. */
final class ContainerImages {
    private static final int LOG_SHOWN = 1500;

    private final ContainerEngine engine;
    private final DockerApi api;
    private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

    ContainerImages(ContainerEngine engine) {
        this.engine = engine;
        this.api = engine.api();
    }

    boolean has(String name) throws InterruptedException {
        try {
            return api.find("/images/" + name + "/json").isPresent();
        } catch (DockerRefusal refusal) {
            throw api.lost(refusal);
        }
    }

    /**
     * A task's image.
     *
     * @throws TrialFault blaming the task for a build, and the environment for a pull
     */
    ContainerImage obtain(ImageSource source, Duration limit, Supplier<BuildNetwork> networks)
            throws InterruptedException {
        return obtain(source, () -> {
            if (!(source instanceof ImageSource.Built built)) {
                pull(source.name(), limit);
                return;
            }
            try (BuildNetwork network = networks.get()) {
                Map<String, String> parameters = new HashMap<>(network.open(limit));
                if (engine.enforcesCaps()) {
                    // Not the task's own cap, since a compiler may need far more than its program.
                    String half = String.valueOf((engine.memoryMebibytes() / 2) << 20);
                    parameters.putAll(Map.of("memory", half, "memswap", half));
                }
                build(built, parameters, limit);
            }
        });
    }

    /** An image whose steps Shakedown wrote. They get no network, which the two engines call by different names. */
    ContainerImage obtainOwn(ImageSource.Built source) throws InterruptedException {
        Map<String, String> parameters = Map.of("networkmode", engine.isPodman() ? "NetworkDisabled" : "none");
        return obtain(source, () -> build(source, parameters, ContainerRequest.BUILD_LIMIT));
    }

    private ContainerImage obtain(ImageSource source, DockerApi.Calls making) throws InterruptedException {
        ReentrantLock lock = locks.computeIfAbsent(source.name(), name -> new ReentrantLock());
        String uri = inspectionUri(source.name());
        lock.lockInterruptibly();
        try {
            Optional<JsonNode> present = api.find(uri);
            if (present.isPresent()) {
                return ContainerImage.of(present.get());
            }
            making.make();
            return ContainerImage.of(api.get(uri));
        } catch (DockerRefusal refusal) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED,
                    "the image " + source.name() + " cannot be had: " + refusal.getMessage());
        } finally {
            lock.unlock();
        }
    }

    /** Podman tells an image's health check only through its own API. */
    String inspectionUri(String name) {
        return (engine.isPodman() ? "/v4.0.0/libpod" : "") + "/images/" + name + "/json";
    }

    void build(ImageSource.Built image, Map<String, String> parameters, Duration limit) throws InterruptedException {
        String uri = "/build?forcerm=1&t=" + DockerApi.escape(image.name())
                + "&dockerfile=" + DockerApi.escape(image.dockerfile())
                + "&buildargs=" + DockerApi.escape(Json.write(image.arguments()))
                + "&target=" + DockerApi.escape(image.target())
                + parameters.entrySet().stream()
                        .map(each -> "&" + each.getKey() + "=" + DockerApi.escape(each.getValue()))
                        .collect(Collectors.joining());
        Optional<String> failure =
                failure(uri, DockerApi.sending("application/x-tar", TarArchives.pack(image.context(), 0, 0)), limit);
        if (failure.isPresent()) {
            throw new TrialFault(FailureCause.BROKEN_FIXTURE, "the image did not build: " + failure.get());
        }
    }

    private void pull(String name, Duration limit) throws InterruptedException {
        // Without a tag, Docker would pull every one.
        String tagged = name.substring(name.lastIndexOf('/') + 1).contains(":") ? name : name + ":latest";
        Optional<String> failure =
                failure("/images/create?fromImage=" + DockerApi.escape(tagged), HttpRequest::send, limit);
        if (failure.isPresent()) {
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "the image " + name + " could not be pulled: " + failure.get());
        }
    }

    /** The reply is a stream of JSON objects, and reports an error in one of them although its status is 200. */
    private Optional<String> failure(String uri, Function<HttpRequest<Void>, Future<?>> sender, Duration limit)
            throws InterruptedException {
        Response response;
        try {
            response = DockerApi.accepted(api.send(HttpMethod.POST, uri, sender, DockerApi.LARGEST_REPLY, limit));
        } catch (TimeoutException e) {
            return Optional.of("it took more than " + Durations.format(limit));
        } catch (DockerRefusal refusal) {
            return Optional.of(String.valueOf(refusal.getMessage()));
        }
        if (!response.whole()) {
            return Optional.of("it printed more than " + (DockerApi.LARGEST_REPLY >> 20) + " MiB");
        }
        StringBuilder log = new StringBuilder();
        try (MappingIterator<JsonNode> events =
                Json.MAPPER.readerFor(JsonNode.class).readValues(response.body().getBytes())) {
            while (events.hasNext()) {
                JsonNode event = events.next();
                log.append(event.path("stream").asString(""));
                String error = event.at("/errorDetail/message")
                        .asString(event.path("error").asString(""));
                if (!error.isEmpty()) {
                    return Optional.of((Texts.abridge(error.strip(), 600) + "\n"
                                    + log.substring(Math.max(0, log.length() - LOG_SHOWN)))
                            .strip());
                }
            }
        } catch (JacksonException e) {
            throw api.lost("its answer is not JSON");
        }
        return Optional.empty();
    }
}
