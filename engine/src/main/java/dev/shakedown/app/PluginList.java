package dev.shakedown.app;

import dev.shakedown.agents.AgentsPlugin;
import dev.shakedown.agents.mcp.McpPlugin;
import dev.shakedown.benchmarks.aws.AwsPlugin;
import dev.shakedown.benchmarks.container.ContainerPlugin;
import dev.shakedown.benchmarks.dataops.plugin.DataOpsPlugin;
import dev.shakedown.benchmarks.harbor.HarborPlugin;
import dev.shakedown.benchmarks.incident.IncidentPlugin;
import dev.shakedown.benchmarks.incus.IncusPlugin;
import dev.shakedown.benchmarks.kubernetes.KubernetesPlugin;
import dev.shakedown.benchmarks.repo.RepositoryPlugin;
import dev.shakedown.benchmarks.shell.ShellPlugin;
import dev.shakedown.benchmarks.terraform.TerraformPlugin;
import dev.shakedown.benchmarks.xo.plugin.XoPlugin;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import java.util.List;

/** Every benchmark. This is the one place outside its own folder that names it. Help and the doctor keep this order. */
public final class PluginList {
    private PluginList() {}

    public static List<Plugin> all(PluginContext context) {
        TerraformPlugin terraform = new TerraformPlugin(context);
        ContainerPlugin containers = new ContainerPlugin(context);
        return List.of(
                terraform,
                new ShellPlugin(context),
                containers,
                new HarborPlugin(containers.host(), context.vertx()),
                new IncidentPlugin(containers.host()),
                new IncusPlugin(context),
                new KubernetesPlugin(context),
                new XoPlugin(context, terraform),
                new AwsPlugin(context, terraform),
                new RepositoryPlugin(context, terraform, containers.host()),
                new DataOpsPlugin(context),
                new AgentsPlugin(context),
                new McpPlugin(context));
    }
}
