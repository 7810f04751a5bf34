package dev.shakedown.runtime.workspace;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.egress.EgressProxy;

/**
 * A lasting sandbox with the toolbox and the egress proxy, in which an agent works on a data folder itself.
 *
 * @param context starts in {@code /data}, with the toolbox's variables
 */
public record ToolboxGuest(SandboxGuest guest, CommandContext context, EgressProxy proxy) implements AutoCloseable {
    /** What a model learns of the toolbox and the rules from its shell tool. */
    public String description() {
        return "It starts in /data. " + WorkspaceTools.PROGRAMS + "\n" + WorkspaceTools.RULES;
    }

    @Override
    public void close() {
        try (guest) {
            proxy.close();
        }
    }
}
