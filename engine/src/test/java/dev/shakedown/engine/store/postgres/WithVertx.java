package dev.shakedown.engine.store.postgres;

import static dev.shakedown.util.Await.await;

import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the tests of this package share. */
@Timeout(120)
@ExtendWith(VertxExtension.class)
abstract class WithVertx {
    Vertx vertx;
    final Secrets secrets = new Secrets();

    @BeforeEach
    void takeVertx(Vertx vertx) {
        this.vertx = vertx;
    }

    Database open(HostMachine host) throws InterruptedException {
        return Database.open(vertx, host, secrets);
    }

    Database open(String url) throws InterruptedException {
        return open(TestingHosts.here(DatabaseUrl.VARIABLE, url));
    }

    /** The first value of the last statement's result, as text. */
    static String ask(Database database, String query) throws InterruptedException {
        return String.valueOf(
                await(database.pool().query(query).execute()).iterator().next().getValue(0));
    }

    static void tell(Database database, String statement) throws InterruptedException {
        await(database.pool().query(statement).execute());
    }

    /** Runs the task in several threads at once, and fails if any of them does. */
    static <T> List<T> together(int threads, Callable<T> task) throws Exception {
        List<T> results = new ArrayList<>();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var result : executor.invokeAll(Collections.nCopies(threads, task))) {
                results.add(result.get());
            }
        }
        return results;
    }
}
