package dev.shakedown.app;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store, whose database is opened when it is first asked for. Thread-safe. */
public final class LazyStore {
    private final Secrets secrets;
    private final Lazy<Future<Database>> database;

    LazyStore(HostMachine host, Secrets secrets, Supplier<Vertx> vertx) {
        this.secrets = secrets;
        database = new Lazy<>(() -> {
            Promise<Database> opened = Promise.promise();
            Thread.ofPlatform().name("open-database").daemon().start(() -> {
                try {
                    opened.complete(Database.open(vertx.get(), host, secrets));
                } catch (InterruptedException | RuntimeException | Error e) {
                    opened.fail(e);
                }
            });
            return opened.future();
        });
    }

    public SweepStore get() throws InterruptedException {
        return new SweepStore(Await.await(database.get()), secrets);
    }

    /** Only saves time: opening takes about as long as reading a suite. A failure waits for {@link #get}. */
    public void openAhead() {
        database.get();
    }

    /** Waits for an opening that is under way. */
    @Nullable
    Database opened() {
        return database.ifMade()
                .map(opening -> Await.awaitUninterruptibly(opening.otherwiseEmpty()))
                .orElse(null);
    }
}
