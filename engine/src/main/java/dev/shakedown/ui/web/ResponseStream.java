package dev.shakedown.ui.web;

import dev.shakedown.util.Await;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.OutputStream;

/**
 * A response's body, written no faster than the client takes it. It fails unchecked, which a {@link PrintWriter} does not
 * swallow, so the writing stops when the client has gone.
 */
final class ResponseStream extends OutputStream {
    private final HttpServerResponse response;

    private ResponseStream(HttpServerResponse response) {
        this.response = response;
    }

    /** Begins a download. The caller ends the response. */
    static ResponseStream download(HttpServerResponse response, String mediaType, String fileName) {
        return new ResponseStream(response.setChunked(true)
                .putHeader("Content-Type", mediaType)
                .putHeader("Content-Disposition", "attachment; filename=\"" + fileName + "\""));
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Buffer chunk = Buffer.buffer(length).appendBytes(bytes, offset, length);
        if (!Await.awaitUninterruptibly(response.write(chunk).map(true).otherwise(false))) {
            throw HttpProblem.unavailable("the client has gone");
        }
    }
}
