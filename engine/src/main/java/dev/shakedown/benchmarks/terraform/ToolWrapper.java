package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.HostMount;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A script that runs in place of the tool, and supplies a provider that the tool then need not install.
 *
 * @param script it finds the tool at {@link #TOOL}
 * @param mounts all else that it needs
 */
public record ToolWrapper(
        Path script, TerraformProvider provider, List<HostMount> mounts, Map<String, String> variables) {
    public static final String TOOL = "/opt/wrapped";
}
