package dev.shakedown.ui.web;

import dev.shakedown.app.SweepArchives;
import dev.shakedown.engine.store.ArchiveFormat;
import dev.shakedown.engine.store.ArchiveTransfer;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.util.Await;
import io.vertx.core.Promise;
import io.vertx.core.file.AsyncFile;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Gives and takes sweeps as archives. */
record ArchiveEndpoints(SweepStore store, SweepArchives archives, SweepViews views) {
    private static final String MEDIA_TYPE = "application/zip";

    void download(RoutingContext context) throws InterruptedException {
        StoredSweep sweep = RequestedSweep.sweep(store, new RequestParameters(context).required("sweep"));
        try {
            archives.export(
                    sweep,
                    ResponseStream.download(
                            context.response(), MEDIA_TYPE, "sweep-" + sweep.id() + ArchiveFormat.ENDING));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        context.response().end();
    }

    /** On the event loop: refuses an upload by its head, or keeps its body waiting for {@link #upload}. */
    static void admit(RoutingContext context) {
        HttpServerRequest request = context.request();
        String length = String.valueOf(request.getHeader("Content-Length"));
        if (!List.of(MEDIA_TYPE, "application/octet-stream")
                .contains(String.valueOf(request.getHeader("Content-Type")))) {
            throw new HttpProblem(415, "the body must be " + MEDIA_TYPE);
        }
        if (!length.matches("0*[1-9]\\d{0,17}")) {
            throw new HttpProblem(411, "send the archive as the body, with its Content-Length");
        }
        if (Long.parseLong(length) > ArchiveFormat.MOST_BYTES) {
            context.response().putHeader("Connection", "close");
            context.addEndHandler(sent -> request.connection().close());
            throw new HttpProblem(413, "an archive can have at most " + ArchiveFormat.MOST_BYTES + " bytes");
        }
        request.pause();
        context.addEndHandler(sent -> request.resume());
        context.next();
    }

    void upload(RoutingContext context) throws InterruptedException {
        String file = Await.await(context.vertx().fileSystem().createTempFile("shakedown-", ArchiveFormat.ENDING));
        ArchiveTransfer.Imported imported;
        try {
            receive(context, file);
            imported = archives.load(Path.of(file), "the upload");
        } finally {
            Await.awaitUninterruptibly(context.vertx().fileSystem().delete(file));
        }
        String id = imported.sweep().id();
        context.response()
                .setStatusCode(imported.added() ? 201 : 200)
                .putHeader("Location", ApiRoutes.ROOT + "/sweeps/" + id);
        ApiEndpoint.send(context, views.describe(RequestedSweep.find(store, id)));
    }

    private static void receive(RoutingContext context, String file) throws InterruptedException {
        HttpServerRequest request = context.request();
        AsyncFile sink = Await.await(context.vertx().fileSystem().open(file, new OpenOptions()));
        Promise<Boolean> received = Promise.promise();
        BoundedHttpServer.channel(request.connection()).eventLoop().execute(() -> {
            // A client that left while it waited for its turn would end no pipe.
            if (context.response().closed()) {
                sink.close().onComplete(closed -> received.complete(false));
                return;
            }
            request.pipeTo(sink).onComplete(piped -> received.complete(piped.succeeded()));
            if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
                context.response().writeContinue();
            }
        });
        if (!Await.await(received.future())) {
            throw HttpProblem.unavailable("the upload broke off, or the service has no room for it");
        }
    }
}
