package dev.shakedown.ui.opsagent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.workspace.DataFolder;
import dev.shakedown.runtime.workspace.FileBytes;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.MimeMapping;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A file of the data folder on its way to a caller. It is a private copy, so a commit meanwhile cannot mix two versions. */
record DataFileDownload(FileChannel file, long size, String type) {
    private static final int SAMPLE = 8_192;

    /** Empty if there is no such file in /data. */
    static Optional<DataFileDownload> open(DataFolder data, String name, Path scratch) throws IOException {
        data.reading().lock();
        try (FileChannel original = data.find(name).orElse(null)) {
            return original == null ? Optional.empty() : Optional.of(copyOf(original, name, scratch));
        } finally {
            data.reading().unlock();
        }
    }

    private static DataFileDownload copyOf(FileChannel original, String name, Path scratch) throws IOException {
        FileChannel file =
                FileChannel.open(Files.createTempFile(scratch, "shakedown-read", null), READ, WRITE, DELETE_ON_CLOSE);
        try {
            FileBytes.copy(original, 0, file);
            ByteBuffer start = ByteBuffer.allocate(SAMPLE);
            file.read(start, 0);
            return new DataFileDownload(file, file.size(), type(start.flip(), name));
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    Future<Void> send(HttpServerResponse response) {
        return Future.succeededFuture()
                .compose(ready -> response.putHeader("content-type", type).sendFile(file, 0, size))
                .andThen(ended -> close());
    }

    /** Never a type that a browser would run. */
    private static String type(ByteBuffer start, String name) {
        CharBuffer text = CharBuffer.allocate(SAMPLE);
        boolean utf8 = !UTF_8.newDecoder().decode(start, text, false).isError();
        if (utf8 && text.flip().chars().noneMatch(letter -> letter == 0)) {
            return "text/plain; charset=utf-8";
        }
        String usual = requireNonNullElse(MimeMapping.mimeTypeForFilename(name), "");
        if (usual.matches("(image|audio)/[\\w-]+")) {
            return usual;
        }
        return usual.startsWith("text/") ? "text/plain" : "application/octet-stream";
    }

    private void close() {
        try {
            file.close();
        } catch (IOException ignored) {
            // It was only read.
        }
    }
}
