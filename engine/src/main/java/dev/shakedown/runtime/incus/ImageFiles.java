package dev.shakedown.runtime.incus;

import dev.shakedown.util.Hashes;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.multipart.MultipartForm;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** An image on disk: one archive, or the metadata and then the root file system or disk. */
public record ImageFiles(List<Path> files, String fingerprint) {
    private static final Duration LONGEST_UPLOAD = Duration.ofHours(2);
    private static final String BINARY = "application/octet-stream";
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
            api.finish(upload(api));
        }
        String path = "/images/aliases/" + IncusApi.escape(alias);
        if (api.find(path).isPresent()) {
            api.put(path, Map.of("target", fingerprint));
        } else {
            api.post("/images/aliases", Map.of("name", alias, "target", fingerprint));
        }
        return missing;
    }

    private JsonNode upload(IncusApi api) throws IOException, InterruptedException {
        String first = files.getFirst().toAbsolutePath().toString();
        if (files.size() == 1) {
            AsyncFile archive = api.connection()
                    .files()
                    .openBlocking(first, new OpenOptions().setWrite(false).setCreate(false));
            try {
                archive.setReadBufferSize(1 << 20);
                return api.send(
                        HttpMethod.POST,
                        "/images",
                        request -> request.putHeader("Content-Type", BINARY).sendStream(archive),
                        LONGEST_UPLOAD);
            } finally {
                archive.close();
            }
        }
        String root = isDisk(files.getLast()) ? "rootfs.img" : "rootfs";
        MultipartForm form = MultipartForm.create()
                .binaryFileUpload("metadata", "metadata", first, BINARY)
                .binaryFileUpload(root, root, files.getLast().toAbsolutePath().toString(), BINARY);
        return api.send(HttpMethod.POST, "/images", request -> request.sendMultipartForm(form), LONGEST_UPLOAD);
    }

    private static boolean isDisk(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return Arrays.equals(content.readNBytes(QCOW2.length), QCOW2);
        }
    }
}
