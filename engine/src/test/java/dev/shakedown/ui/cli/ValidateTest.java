package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
    private static final String CAPITAL = """
            prompt: Name the capital of France, and its river.
            checks:
              - {name: city, contains: [Paris]}
              - {name: river, contains: [Seine]}
            solution: Paris, on the Seine
            wrong: {no-river: Paris}
            """;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    private TestingCli.Result validate(String task) throws IOException {
        cli.write("mine/one/task.yaml", task);
        return cli.run("validate mine --verbose");
    }

    @Test
    void eachRightSolutionMustPass() throws IOException {
        cli.write("mine/one/right/reversed/reply.md", "The Seine flows through Paris.");
        assertThat(validate(CAPITAL).expect(0).out()).contains("right solution 'reversed': passed");
        assertThat(validate(CAPITAL + "right: {latin: 'Lutetia, on the Seine'}")
                        .expect(1)
                        .out())
                .contains("right solution 'latin' fails: check 'city' failed");
    }

    @Test
    void aWrongSolutionMustFailByTheCheckThatItNames() throws IOException {
        validate(CAPITAL + "caught_by: {no-river: river}").expect(0);
        assertThat(validate(CAPITAL + "caught_by: {no-river: [river, city]}")
                        .expect(1)
                        .out())
                .contains("'no-river' must be caught by 'city', but fails for another reason: check 'river' failed");
    }

    @Test
    void namesThatMeanNothingAreProblemsAtLoad() throws IOException {
        assertThat(validate(CAPITAL + "caught_by: {no-rivr: rivr}\nharmless: [{kind: numbr}]")
                        .expect(2)
                        .err())
                .contains(
                        "there is no wrong solution 'no-rivr'",
                        "there is no deciding check 'rivr'",
                        "a mark needs 'line' or 'file'",
                        "a mark needs a 'reason'",
                        "numbr");
    }
}
