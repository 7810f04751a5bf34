package dev.shakedown.ui.cli;

import dev.shakedown.engine.distributed.TestingTemporal;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Workers for a {@link PaidModelCli}. Each has a folder with no suite and no configuration, and a provider key of its own. */
final class TestingWorkers implements AutoCloseable {
    final TestingTemporal temporal;
    final SweepStore store;
    final Path scratch;

    private final PaidModelCli paid;
    private final Vertx vertx = Vertx.vertx();
    private final Database database;
    private final Map<TestingCli, CompletableFuture<TestingCli.Result>> commands = new LinkedHashMap<>();
    private final List<Process> processes = new ArrayList<>();

    /** Takes the key from the lab's own command line, which is to hand sweeps over without one. */
    TestingWorkers(TestingTemporal temporal, PaidModelCli paid) throws IOException, InterruptedException {
        this.temporal = temporal;
        this.paid = paid;
        paid.cli.write(".env", "");
        scratch = Files.createDirectory(paid.cli.folder.resolve("scratch"));
        database = Database.open(vertx, new HostMachine(paid.cli.environment, paid.cli.folder), new Secrets());
        store = new SweepStore(database, new Secrets());
    }

    /** The machine that sent it. */
    static String sender(MockProvider.Sent request) {
        return request.headers().get("authorization").substring(("Bearer " + PaidModelCli.KEY).length());
    }

    /** Ends a command line. */
    String option() {
        return " --temporal " + temporal.address();
    }

    TestingCli machine(String name) throws IOException {
        TestingCli machine = new TestingCli(Files.createDirectory(paid.cli.folder.resolve(name)));
        machine.environment.put("SHAKEDOWN_DATABASE_URL", paid.cli.environment.get("SHAKEDOWN_DATABASE_URL"));
        machine.environment.put("LAB_KEY", PaidModelCli.KEY + name);
        machine.environment.put("TMPDIR", scratch.toString());
        return machine;
    }

    /** A worker in this process. */
    void worker(String name, String options) throws IOException {
        worker(machine(name), options);
    }

    void worker(TestingCli machine, String options) {
        var unused = inBackground(machine, "worker " + options + option());
    }

    CompletableFuture<TestingCli.Result> inBackground(TestingCli machine, String line) {
        CompletableFuture<TestingCli.Result> result = CompletableFuture.supplyAsync(
                () -> machine.run(line), command -> Thread.ofPlatform().start(command));
        commands.put(machine, result);
        return result;
    }

    Process asProcess(TestingCli machine, String line) throws IOException {
        processes.add(machine.start(line));
        return processes.getLast();
    }

    StoredSweep latest() throws InterruptedException {
        return store.sweeps().find("latest");
    }

    /** The workers that take part in the one sweep that is handed over. */
    List<SweepHandover.Participant> participants() throws InterruptedException {
        List<SweepHandover> all = store.handovers().all();
        return all.isEmpty() ? List.of() : store.handovers().participants(all.getFirst());
    }

    /** What the dashboard says that each process of the latest sweep waits for. */
    List<SweepWait> waits() throws InterruptedException {
        return store.live().activities(latest()).stream()
                .flatMap(activity -> activity.waits().stream())
                .toList();
    }

    @Override
    public void close() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
        commands.keySet().forEach(TestingCli::interrupt);
        commands.values().forEach(CompletableFuture::join);
        database.close();
        Await.await(vertx.close());
    }
}
