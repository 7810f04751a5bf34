package dev.shakedown.benchmarks.harbor;

import dev.shakedown.plugin.DatasetExporter;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.runtime.oci.ContainerHost;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.function.Supplier;

/** Harbor's task folders as suites, and any sweep's transcripts as its trajectories. */
public final class HarborPlugin implements Plugin {
    private final ContainerHost host;
    private final Supplier<Vertx> vertx;

    public HarborPlugin(ContainerHost host, Supplier<Vertx> vertx) {
        this.vertx = vertx;
        this.host = host;
    }

    @Override
    public List<SuiteFormat> suiteFormats() {
        return List.of(new HarborSuite(task -> new HarborEnvironment(task, host), vertx));
    }

    @Override
    public List<DatasetExporter> exporters() {
        return List.of(new DatasetExporter(
                "atif", "ATIF trajectories", (store, sweep, tasks, folder) -> AtifExport.write(store, sweep, folder)));
    }
}
