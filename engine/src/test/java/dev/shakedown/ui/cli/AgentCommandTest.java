package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.dataops.plugin.DataOpsPlugin;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.TestingContexts;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What keeps an agent from starting. The tests of package {@code agent} run one. */
@Timeout(180)
class AgentCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --data data | the agent needs a model
            --data data --model oracle | 'oracle' is scripted
            --data data --model aiproxy/gpt-4o-mini | AIPROXY_TOKEN
            --timeout soon | --timeout takes a time
            --port 70000 | --port must be from 0 to 65535
            --allow http://wiki | cannot allow 'http://wiki'
            --site wiki=127.0.0.1 | is not a site
            --model ollama/any --data .env | is not a folder
            --model ollama/any --data . | which the model must not reach
            """)
    void badInputIsNamed(String options, String problem) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write(".env", "KEY=secret");
        assertThat(cli.run("agent " + options).expect(2).err()).contains(problem);
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String line = "agent --data data --model ollama/any --port " + taken.getLocalPort();
            assertThat(new TestingCli(folder).run(line).expect(2).err())
                    .contains("cannot listen on 127.0.0.1:" + taken.getLocalPort());
        }
    }

    @Test
    void theDoctorSaysWhatTheToolboxLacks() throws InterruptedException {
        HostMachine host = new HostMachine(Map.of("SHAKEDOWN_TOOLS", "none"), folder);
        DoctorFinding finding =
                new DataOpsPlugin(TestingContexts.of(host)).examine().getFirst();
        assertThat(finding.state()).isEqualTo(DoctorFinding.State.WARNING);
        assertThat(finding.detail()).contains("uv, prettier and the Python libraries", "scripts/setup --toolbox");
    }
}
