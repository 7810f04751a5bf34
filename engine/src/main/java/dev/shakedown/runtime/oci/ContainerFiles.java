package dev.shakedown.runtime.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.Guest;
import dev.shakedown.runtime.TarArchives;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.BoundedWebClient.Response;
import dev.shakedown.util.Json;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Copies files through the engine, so that no program of the container has a say. Paths are absolute. */
record ContainerFiles(RunningContainer container) {
    /** Most files fit. The head of the reply says whether it is worth asking for more. */
    private static final int FIRST_TRY = 1 << 20;

    private static final int LARGEST_ARCHIVE = Guest.LARGEST_COPY + (16 << 20);
    private static final int MOST_LINKS = 8;

    // The engine gives a file's type in the bits of Go's FileMode.
    private static final long FOLDER = 1L << 31;
    private static final long LINK = 1L << 27;
    private static final long ANY_TYPE = FOLDER | LINK | 1L << 26 | 1L << 25 | 1L << 24 | 1L << 21 | 1L << 19;

    /** What the engines say of a path that leads nowhere, where they do not answer 404. */
    private static final Pattern NO_SUCH_PATH =
            Pattern.compile("(?i)not a directory|no such file|too many (levels of symbolic )?links|name too long");

    /** @param folder one that exists */
    void write(String folder, FileTree files, long user, long group) throws InterruptedException {
        DockerApi.accepted(container
                .api()
                .send(
                        HttpMethod.PUT,
                        uri(folder) + "&copyUIDGID=false",
                        DockerApi.sending("application/x-tar", TarArchives.pack(files, user, group)),
                        DockerApi.LARGEST_REPLY));
    }

    Optional<byte[]> read(String file) throws InterruptedException {
        return download(file, 0, MOST_LINKS).values().stream().findFirst().map(FileTree.Entry::content);
    }

    FileTree readFolder(String folder) throws InterruptedException {
        SortedMap<String, FileTree.Entry> below = new TreeMap<>();
        // Names start with the folder's own.
        download(folder, FOLDER, MOST_LINKS)
                .forEach((name, entry) -> below.put(
                        folder.equals("/") ? name.replaceFirst("^\\.?/", "") : name.substring(name.indexOf('/') + 1),
                        entry));
        return new FileTree(below);
    }

    /** Nothing, unless the path leads to something of that type. */
    private Map<String, FileTree.Entry> download(String path, long type, int links) throws InterruptedException {
        Response response = fetch(path, type == FOLDER ? LARGEST_ARCHIVE : FIRST_TRY);
        if (response.status() >= 400) {
            DockerRefusal refusal =
                    new DockerRefusal(response.status(), response.body().toString(UTF_8));
            if (!refusal.isNotFound()
                    && !NO_SUCH_PATH.matcher(refusal.toString()).find()) {
                throw container.blame(refusal);
            }
            // A container that is gone gets the same answer as a file that is, and this throws for it.
            container.state();
            return Map.of();
        }
        JsonNode status = Json.MAPPER.readTree(Base64.getDecoder()
                .decode(requireNonNullElse(response.headers().get("X-Docker-Container-Path-Stat"), "")
                        .replace('-', '+')
                        .replace('_', '/')));
        long found = status.path("mode").asLong(0) & ANY_TYPE;
        if (found == LINK && links > 0) {
            return download(status.path("linkTarget").asString(path), type, links - 1);
        }
        if (found != type) {
            return Map.of();
        }
        if (!response.whole() && type != FOLDER) {
            response = fetch(path, LARGEST_ARCHIVE);
        }
        try {
            Map<String, FileTree.Entry> files =
                    TarArchives.unpack(response.body().getBytes());
            if (!response.whole()
                    || files.values().stream()
                                    .mapToLong(entry -> entry.content().length)
                                    .sum()
                            > Guest.LARGEST_COPY) {
                throw new TrialFault(
                        FailureCause.RESOURCE_LIMIT, path + " holds more than " + (Guest.LARGEST_COPY >> 20) + " MiB");
            }
            return files;
        } catch (IOException e) {
            throw container.api().lost(e);
        }
    }

    private Response fetch(String path, int mostBytes) throws InterruptedException {
        return container.api().send(HttpMethod.GET, uri(path), HttpRequest::send, mostBytes);
    }

    private String uri(String path) {
        return container.uri("/archive?path=" + DockerApi.escape(path));
    }
}
