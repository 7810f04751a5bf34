package dev.shakedown.agents.mcp;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import java.nio.file.Files;
import java.nio.file.Path;

/** MCP servers for tests. */
public final class TestingMcpServers {
    /** Has the tool {@code announce}, which crashes on the text "crash" and never answers "hang". */
    public static final String SCRIPT = JarResources.text(TestingMcpServers.class, "server.sh") + "\n";

    private TestingMcpServers() {}

    /** Puts the reference servers on the command line's PATH, and gives their folder. */
    static Path requireReferenceServers(TestingCli cli) {
        Path programs = new HostMachine(System.getenv(), Path.of("")).tools().resolve("mcp-servers/node_modules/.bin");
        assumeTrue(
                Files.isDirectory(programs),
                "the reference MCP servers are not installed; scripts/setup --tests installs them");
        cli.environment.put("PATH", programs + ":" + cli.environment.get("PATH"));
        return programs;
    }
}
