package dev.shakedown.ui.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.results.reports.HtmlReport;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.SweepSummary;
import io.vertx.ext.web.RoutingContext;
import java.io.BufferedOutputStream;
import java.io.PrintWriter;

/** Streams a report. */
record ReportDownload(SweepStore store, ReportParts parts) implements ApiEndpoint {
    private static final int CHUNK = 64 << 10;

    @Override
    public void answer(RoutingContext context) throws InterruptedException {
        RequestParameters parameters = new RequestParameters(context);
        boolean trials = parameters.text("format").orElse("").equals("trials");
        ReportFormat format = trials
                ? ReportFormat.JSON
                : parameters.choice("format", ReportFormat.class).orElse(ReportFormat.JSON);
        boolean transcripts = parameters.flag("transcripts");
        if (transcripts && !trials && format != ReportFormat.HTML) {
            throw HttpProblem.badRequest("'transcripts' goes with the formats trials and html");
        }
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        ResponseStream body = ResponseStream.download(
                context.response(),
                trials ? "application/x-ndjson" : format.mediaType(),
                "sweep-" + sweep.id() + "." + (trials ? "jsonl" : format.extension()));
        PrintWriter out = new PrintWriter(new BufferedOutputStream(body, CHUNK), false, UTF_8);
        if (trials) {
            TrialsExport.write(store, parts, sweep, transcripts, out);
        } else if (transcripts) {
            HtmlReport.write(store, parts, SweepSummary.of(store, sweep), true, out);
        } else {
            out.print(format.filePrefix());
            format.write(store, parts, SweepSummary.of(store, sweep), null, out);
        }
        out.flush();
        context.response().end();
    }
}
