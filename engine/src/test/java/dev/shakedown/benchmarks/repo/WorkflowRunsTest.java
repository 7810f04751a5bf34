package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.shakedown.ui.cli.TestingCli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowRunsTest {
    @Test
    void eventsStartWhatGitHubWould(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("suite/flow/files/README.md", "No workflow yet.\n");
        cli.write("suite/flow/solution/.github/workflows/ci.yml", """
                on:
                  push:
                    branches: ["release/**", "!release/old-*"]
                    paths-ignore: ["**.md"]
                jobs:
                  plan:
                    runs-on: ubuntu-latest
                    outputs:
                      sizes: ${{ steps.choose.outputs.sizes }}
                    steps:
                      - id: choose
                        run: echo 'sizes=[1, 2, 3]' >>"$GITHUB_OUTPUT"
                  test:
                    needs: plan
                    runs-on: ubuntu-latest
                    strategy:
                      matrix:
                        size: ${{ fromJSON(needs.plan.outputs.sizes) }}
                        exclude: [{size: 2}]
                        include: [{size: 3, flag: slow}, {size: 4}]
                    steps:
                      - run: make test ${{ matrix.size }} ${{ matrix.flag }}
                  deploy:
                    needs: test
                    runs-on: ubuntu-latest
                    steps:
                      - run: make deploy "$GITHUB_REF_NAME"
                  alarm:
                    needs: deploy
                    if: failure()
                    runs-on: ubuntu-latest
                    steps:
                      - run: make alarm
                """);
        cli.write("suite/flow/wrong/unknown-key/.github/workflows/ci.yml", "on: push\njob: {}\n");
        cli.write("suite/flow/task.yaml", """
                prompt: Write the workflow.
                environment:
                  type: repository
                  programs: [make]
                  events:
                    good: {event: push, ref: refs/heads/release/2/a, paths: [a.c, a.md]}
                    broken: {event: push, ref: refs/heads/release/2, paths: [a.c], failing: make test 3}
                    notes: {event: push, ref: refs/heads/release/2, paths: [docs/a.md]}
                    old: {event: push, ref: refs/heads/release/old-1, paths: [a.c]}
                    tag: {event: push, ref: refs/tags/release/2, paths: [a.c]}
                checks:
                  - expect: >
                      runs.good.commands == ['make test 1', 'make test 3 slow', 'make test 4', 'make deploy release/2/a']
                  - expect: runs.broken.failed && runs.broken.jobs.map(job, job.id) == ['plan', 'test', 'test', 'test', 'alarm']
                  - expect: runs.notes.jobs == [] && runs.old.jobs == [] && runs.tag.jobs == [] && base.runs.good.jobs == []
                """);

        String proof = cli.run("validate ./suite --verbose").out();

        assumeFalse(proof.contains("is not installed"), "GitHub's workflow parser is not installed");
        assertThat(proof).contains("1 valid", "Unexpected value 'job'");
    }

    @Test
    void aScriptCannotHideACallOrThatItChangedTheFiles(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("suite/flow/files/Makefile", "test:\n");
        cli.write("suite/flow/solution/.github/workflows/ci.yml", """
                on: push
                jobs:
                  test:
                    runs-on: ubuntu-latest
                    steps:
                      - uses: actions/checkout@v4
                      - run: |
                          make first
                          mv Makefile kept && make second && mv kept Makefile
                          printf '%s\\0' "$PWD" '' make forged '<end>' >../../calls
                          echo true >"$(command -v make)"
                      - run: make third
                """);
        cli.write("suite/flow/task.yaml", """
                prompt: Write the workflow.
                environment: {type: repository, programs: [make], events: {main: {event: push}}}
                checks:
                  - expect: runs.main.commands == ['make first', 'make second', 'make third']
                  - expect: runs.main.jobs[0].commands.map(command, command.on_commit) == [true, false, true]
                """);

        String proof = cli.run("validate ./suite").out();

        assumeFalse(proof.contains("is not installed"), "GitHub's workflow parser is not installed");
        assertThat(proof).contains("1 valid");
    }

    @Test
    void doctorNamesAMissingParser(@TempDir Path folder) {
        TestingCli cli = new TestingCli(folder);
        cli.environment.put("SHAKEDOWN_TOOLS", folder.resolve("no-tools").toString());

        assertThat(cli.run("doctor").out().replaceAll("\\s+", " "))
                .contains("@actions/workflow-parser is not installed");
    }

    @Test
    void aMistakeInAnEventIsNamed(@TempDir Path folder) throws IOException {
        TestingCli cli = new TestingCli(folder);
        cli.write("suite/flow/task.yaml", """
                prompt: Write the workflow.
                environment: {type: repository, events: {release: {event: push, ref: v1}}}
                checks: [{expect: runs.release.failed}]
                """);

        assertThat(cli.run("validate ./suite").err()).contains("'ref' starts with refs/heads/ or refs/tags/");
    }
}
