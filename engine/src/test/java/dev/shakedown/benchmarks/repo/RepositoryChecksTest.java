package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepositoryChecksTest {
    @Test
    void fileAndCommandChecksSeeTheEditedRepository(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("suite/move/files/old.sh", "echo hello\n");
        cli.write("suite/move/task.yaml", """
                prompt: Move the script to bin/greet.sh.
                environment: repository
                checks:
                  - {name: is gone, file: old.sh, exists: false}
                  - {name: runs, command: sh bin/greet.sh, contains: hello}
                  - {name: is there, file: bin/greet.sh, contains: echo}
                  - expect: deleted == ['old.sh'] && changed['old.sh'] == ''
                solution:
                  file_to_change: [{file_path: /old.sh, mode: rename, new_path: /bin/greet.sh}]
                wrong:
                  deletes:
                    file_to_change: [{file_path: /old.sh, mode: delete}]
                  copies:
                    file_to_change: [{file_path: /bin/greet.sh, mode: create, changes: [{changed_snippet: echo hello}]}]
                """);

        assertThat(cli.run("validate ./suite --verbose").expect(0).out())
                .contains("1 valid", "check 'runs'", "check 'is gone'");
    }
}
