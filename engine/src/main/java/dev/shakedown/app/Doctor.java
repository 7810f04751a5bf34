package dev.shakedown.app;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.DoctorFinding.State;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tries each dependency as a sweep would. It installs nothing, and neither creates nor migrates a database. */
public final class Doctor {
    private final HostMachine host;
    private final List<Plugin> plugins;

    Doctor(HostMachine host, List<Plugin> plugins) {
        this.host = host;
        this.plugins = plugins;
    }

    public List<DoctorFinding> examine() throws InterruptedException {
        List<DoctorFinding> findings = new ArrayList<>(List.of(java(), home(), postgres(), sandbox(), socat()));
        for (Plugin plugin : plugins) {
            findings.addAll(plugin.examine());
        }
        return findings;
    }

    /** An older JVM could not have loaded this class. */
    private static DoctorFinding java() {
        return DoctorFinding.ok("Java", System.getProperty("java.version") + " in " + System.getProperty("java.home"));
    }

    private DoctorFinding home() {
        Path home = host.home();
        Path existing = Stream.iterate(home, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(home);
        if (Files.isDirectory(existing) && Files.isWritable(existing) && Files.isExecutable(existing)) {
            return DoctorFinding.ok("Home", home.toString());
        }
        return new DoctorFinding(
                "Home",
                State.MISSING,
                existing + " is not a folder that you can write to.",
                "Set SHAKEDOWN_HOME to one that is.");
    }

    private DoctorFinding postgres() throws InterruptedException {
        Secrets secrets = new Secrets();
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
        try {
            return DoctorFinding.ok("Postgres", Database.examine(vertx, host, secrets));
        } catch (UserError e) {
            return DoctorFinding.missing("Postgres", secrets.mask(String.valueOf(e.getMessage())));
        } finally {
            Await.awaitUninterruptibly(vertx.close());
        }
    }

    private DoctorFinding sandbox() {
        return new Sandbox(host, false)
                .problem(true)
                .map(problem -> DoctorFinding.missing("Sandbox", problem))
                .orElseGet(() -> DoctorFinding.ok(
                        "Sandbox", host.program("bwrap").orElseThrow().toString()));
    }

    private DoctorFinding socat() {
        return host.program("socat")
                .map(program -> DoctorFinding.ok("socat", program.toString()))
                .orElseGet(() -> new DoctorFinding(
                        "socat",
                        State.WARNING,
                        "Not installed. Tasks that reach a service from inside the sandbox need it.",
                        "Run scripts/setup, or install the package socat."));
    }
}
