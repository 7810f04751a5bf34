package dev.shakedown.benchmarks.incus;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginCommand;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.incus.ImageFingerprints;
import dev.shakedown.runtime.incus.IncusApi;
import dev.shakedown.runtime.incus.IncusHosts;
import dev.shakedown.runtime.incus.IncusProject;
import dev.shakedown.runtime.incus.IncusRefusal;
import dev.shakedown.runtime.incus.IncusServer;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tasks in containers and virtual machines, on Incus and LXD hosts. */
public final class IncusPlugin implements Plugin {
    private static final String SECTION = "incus";
    private static final String FINDING = "Incus";

    private final HostMachine host;
    private final IncusHosts hosts;
    private final ImageFingerprints images = new ImageFingerprints();

    public IncusPlugin(PluginContext context) {
        host = context.host();
        hosts = new IncusHosts(context.configuration().get(SECTION), host, Path.of("/"), context.vertx());
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of("incus", new EnvironmentKind(this::environment, Map.of("agent", ToolLoopSolver::read)));
    }

    public Environment environment(InputNode options) {
        return new IncusEnvironment(IncusOptions.read(options), hosts, images);
    }

    @Override
    public Map<String, ResourceReaper> reapers() {
        return Map.of(ProjectLease.LEASE_KIND, this::reap);
    }

    @Override
    public List<String> templates() {
        return List.of("incus");
    }

    @Override
    public List<PluginCommand> commands() {
        return List.of(new ImageCommand(host, hosts));
    }

    /** A finding for each host, and never none. */
    @Override
    public List<DoctorFinding> examine() throws InterruptedException {
        List<DoctorFinding> findings = new ArrayList<>();
        for (IncusServer server : hosts.survey().scheduler().servers()) {
            String facts = "%s: %s %s, %s at once, %s pool '%s'%s, %s"
                    .formatted(
                            server.name(),
                            server.product(),
                            server.version(),
                            Texts.count(server.settings().capacity(), "trial"),
                            server.storage().driver(),
                            server.storage().pool(),
                            server.storage().limitsDisks() ? "" : " (no disk limits)",
                            server.runsVms() ? "containers and virtual machines" : "containers only");
            try {
                findings.add(DoctorFinding.ok(
                        FINDING,
                        facts + ", image "
                                + images.fingerprint(
                                                server, InstanceSpecification.standard("", ImageFingerprints.DEFAULT))
                                        .substring(0, 12)));
            } catch (TrialFault | IncusRefusal e) {
                findings.add(DoctorFinding.warning(FINDING, facts + "; " + e.getMessage()));
            }
        }
        hosts.survey().problems().forEach(problem -> findings.add(DoctorFinding.warning(FINDING, problem)));
        return findings;
    }

    private void reap(String handle) throws IOException, InterruptedException {
        String[] parts = handle.split("@", 2);
        if (parts.length != 2 || !IncusProject.NAME.matcher(parts[0]).matches()) {
            throw new IOException("it is not the project of a trial");
        }
        IncusApi api = hosts.at(parts[1])
                .orElseThrow(() -> new IOException(
                        "that host is not among those in use; name it under 'incus' in the configuration"));
        new IncusProject(api.in(parts[0])).remove();
    }
}
