package dev.shakedown.runtime.incus;

import dev.shakedown.util.Hashes;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** An image on disk: one archive, or the metadata and then the root file system or disk. */
public record ImageFiles(List<Path> files, String fingerprint) {
    private static final int CHUNK = 1 << 20;
    private static final byte[] QCOW2 = {'Q', 'F', 'I', (byte) 0xfb};

    public static ImageFiles of(List<Path> files) throws IOException {
        MessageDigest digest = Hashes.digest();
        try (OutputStream hashed = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : files) {
                Files.copy(file, hashed);
            }
        }
        return new ImageFiles(files, HexFormat.of().formatHex(digest.digest()));
    }

    /** Points the alias at this image, and uploads it first if the host lacks it. Returns whether it did. */
    public boolean install(IncusApi api, String alias) throws IOException, InterruptedException {
        boolean missing = api.find("/images/" + fingerprint).isEmpty();
        if (missing) {
            try {
                api.finish(api.open(upload(api)));
            } catch (TimeoutException e) {
                throw api.silence(IncusApi.PATIENCE);
            }
        }
        String path = "/images/aliases/" + IncusApi.escape(alias);
        if (api.find(path).isPresent()) {
            api.put(path, Map.of("target", fingerprint));
        } else {
            api.post("/images/aliases", Map.of("name", alias, "target", fingerprint));
        }
        return missing;
    }

    private IncusConnection.Response upload(IncusApi api) throws IOException, InterruptedException, TimeoutException {
        IncusConnection connection = api.connection();
        HttpClientRequest request =
                connection.await(connection.request(HttpMethod.POST, api.uri("/images")), IncusApi.PATIENCE, () -> {});
        Future<IncusConnection.Response> response =
                request.response().compose(head -> IncusConnection.collect(head, IncusApi.LARGEST_REPLY));
        request.setChunked(true);
        if (files.size() == 1) {
            request.putHeader("Content-Type", "application/octet-stream");
            stream(connection, request, files.getFirst());
        } else {
            // No file holds its own hash, so that is a safe boundary.
            request.putHeader("Content-Type", "multipart/form-data; boundary=" + fingerprint);
            List<String> parts = List.of("metadata", isDisk(files.getLast()) ? "rootfs.img" : "rootfs");
            for (int index = 0; index < parts.size(); index++) {
                request.write("--%s\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"%<s\"\r\n\r\n"
                        .formatted(fingerprint, parts.get(index)));
                stream(connection, request, files.get(index));
                request.write("\r\n");
            }
            request.write("--" + fingerprint + "--\r\n");
        }
        request.end();
        return connection.await(response, IncusApi.PATIENCE, request::reset);
    }

    private static void stream(IncusConnection connection, HttpClientRequest request, Path file)
            throws IOException, InterruptedException, TimeoutException {
        try (InputStream content = Files.newInputStream(file)) {
            for (byte[] chunk = content.readNBytes(CHUNK); chunk.length > 0; chunk = content.readNBytes(CHUNK)) {
                connection.await(request.write(Buffer.buffer(chunk)), IncusApi.PATIENCE, request::reset);
            }
        }
    }

    private static boolean isDisk(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return Arrays.equals(content.readNBytes(QCOW2.length), QCOW2);
        }
    }
}
