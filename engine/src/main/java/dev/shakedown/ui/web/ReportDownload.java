package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.util.Await;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** Streams a report, no faster than the client takes it. */
record ReportDownload(SweepStore store, ReportParts parts) implements ApiEndpoint {
    private static final int CHUNK = 64 << 10;

    @Override
    public void answer(RoutingContext context) throws InterruptedException {
        RequestParameters parameters = new RequestParameters(context);
        boolean trials = parameters.text("format").orElse("").equals("trials");
        ReportFormat format = trials
                ? ReportFormat.JSON
                : parameters.choice("format", ReportFormat.class).orElse(ReportFormat.JSON);
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        HttpServerResponse response = context.response()
                .setChunked(true)
                .putHeader("Content-Type", trials ? "application/x-ndjson" : format.mediaType())
                .putHeader(
                        "Content-Disposition",
                        "attachment; filename=\"sweep-" + sweep.id() + "." + (trials ? "jsonl" : format.extension())
                                + "\"");
        PrintWriter out =
                new PrintWriter(new BufferedOutputStream(new Body(response), CHUNK), false, StandardCharsets.UTF_8);
        if (trials) {
            TrialsExport.write(store, parts, sweep, out);
        } else {
            out.print(format.filePrefix());
            format.write(store, parts, SweepSummary.of(store, sweep), null, out);
        }
        out.flush();
        response.end();
    }

    /** It fails unchecked, which a {@link PrintWriter} does not swallow, so the report stops when the client has gone. */
    private static final class Body extends OutputStream {
        private final HttpServerResponse response;

        Body(HttpServerResponse response) {
            this.response = response;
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
}
