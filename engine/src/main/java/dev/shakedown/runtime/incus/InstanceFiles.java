package dev.shakedown.runtime.incus;

import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.BoundedWebClient;
import dev.shakedown.util.Texts;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;

/** An instance's files, reached through the daemon, so that no program in the instance has a say. Paths are absolute. */
record InstanceFiles(IncusApi api, String instancePath) {
    private static final Duration READ_LIMIT = Duration.ofSeconds(30);
    private static final int MOST_ENTRIES = 20_000;

    /** Incus and LXD each have their own names for a file's headers. */
    private static final List<String> HEADER_FAMILIES = List.of("X-Incus-", "X-LXD-");

    /** As {@link Guest#read}. */
    Optional<byte[]> read(String file) throws InterruptedException {
        try (FileModes modes = FileModes.open(api, instancePath)) {
            return FileModes.isRegular(modes.of(file))
                    ? Optional.of(content(file, Guest.LARGEST_COPY))
                    : Optional.empty();
        }
    }

    /** As {@link Guest#copyOut}. */
    FileTree readFolder(String folder) throws InterruptedException {
        SortedMap<String, FileTree.Entry> files = new TreeMap<>();
        int room = Guest.LARGEST_COPY;
        int entries = 0;
        try (FileModes modes = FileModes.open(api, instancePath)) {
            Deque<String> pending = new ArrayDeque<>(List.of(folder));
            while (!pending.isEmpty()) {
                String path = pending.pop();
                int mode = modes.of(path);
                if (++entries > MOST_ENTRIES) {
                    throw new TrialFault(
                            FailureCause.RESOURCE_LIMIT,
                            folder + " holds more than " + Texts.count(MOST_ENTRIES, "file"));
                } else if (FileModes.isFolder(mode)) {
                    api.get(filePath(path)).forEach(name -> pending.push(path + "/" + name.asString()));
                } else if (FileModes.isRegular(mode) && !path.equals(folder)) {
                    byte[] content = content(path, room);
                    room -= content.length;
                    files.put(
                            path.substring(folder.length() + 1),
                            new FileTree.Entry(content, mode & 0777, Instant.EPOCH));
                }
            }
        }
        return new FileTree(files);
    }

    /** As {@link Guest#copyIn}. A file or folder that is there already keeps its owner and mode. */
    void write(String folder, FileTree files) throws InterruptedException {
        Set<String> folders = new HashSet<>();
        for (Map.Entry<String, FileTree.Entry> file : files.entries().entrySet()) {
            String path = (folder + "/" + file.getKey()).replaceAll("/+", "/");
            for (int slash = path.indexOf('/', 1); slash > 0; slash = path.indexOf('/', slash + 1)) {
                if (folders.add(path.substring(0, slash))) {
                    makeFolder(path.substring(0, slash));
                }
            }
            // The other bits come from the umask of whoever checked the suite out, and are no part of the task.
            int mode = (file.getValue().mode() & 0100) == 0 ? 0644 : 0755;
            push(path, "file", mode, file.getValue().content());
        }
    }

    void makeFolder(String path) throws InterruptedException {
        push(path, "directory", 0755, new byte[0]);
    }

    private byte[] content(String file, int room) throws InterruptedException {
        BoundedWebClient.Response response;
        try {
            response = api.connection()
                    .send(HttpMethod.GET, api.uri(filePath(file)), HttpRequest::send, Math.max(room, 1), READ_LIMIT);
        } catch (TimeoutException e) {
            throw new IncusRefusal(0, file + " cannot be read to its end");
        }
        if (response.status() != 200) {
            api.open(response);
        }
        if (!response.whole() || response.body().length() > room) {
            throw new TrialFault(
                    FailureCause.RESOURCE_LIMIT,
                    file + " passes the " + (Guest.LARGEST_COPY >> 20) + " MiB that can be read at once");
        }
        return response.body().getBytes();
    }

    private void push(String path, String type, int mode, byte[] content) throws InterruptedException {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap().add("Content-Type", "application/octet-stream");
        for (String family : HEADER_FAMILIES) {
            headers.addAll(Map.of(
                    family + "type",
                    type,
                    family + "mode",
                    "0" + Integer.toOctalString(mode),
                    family + "uid",
                    "0",
                    family + "gid",
                    "0"));
        }
        api.send(
                HttpMethod.POST,
                filePath(path),
                request -> request.putHeaders(headers).sendBuffer(Buffer.buffer(content)),
                IncusApi.ANSWER_LIMIT);
    }

    private String filePath(String file) {
        return instancePath + "/files?path=" + IncusApi.escape(file);
    }
}
