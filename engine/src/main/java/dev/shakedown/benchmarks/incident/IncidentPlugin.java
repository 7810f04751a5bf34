package dev.shakedown.benchmarks.incident;

import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.runtime.oci.ContainerHost;
import java.util.List;

/** Incidents that a model resolves on a live system, in a container, while traffic runs. */
public final class IncidentPlugin implements Plugin {
    private final ContainerHost host;

    public IncidentPlugin(ContainerHost host) {
        this.host = host;
    }

    @Override
    public List<SuiteFormat> suiteFormats() {
        return List.of(new IncidentSuite(host));
    }

    @Override
    public List<ReportPart> reportParts() {
        return List.of(new IncidentScores());
    }

    @Override
    public List<String> templates() {
        return List.of("incident");
    }
}
