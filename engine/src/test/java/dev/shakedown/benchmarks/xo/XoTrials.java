package dev.shakedown.benchmarks.xo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.terraform.TerraformSolver;
import dev.shakedown.benchmarks.terraform.TerraformTool;
import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.plugin.TestingContexts;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs whole trials with the real provider in the real sandbox. It never asks a registry. */
public final class XoTrials {
    /** The provider and the four lookups that every configuration needs. */
    public static final String PREAMBLE = """
        terraform {
          required_providers {
            xenorchestra = { source = "vatesfr/xenorchestra" }
          }
        }
        provider "xenorchestra" {
          url      = "ws://localhost:8080"
          username = "admin@admin.net"
          password = "admin"
        }
        data "xenorchestra_pool" "it" { name_label = "lab" }
        data "xenorchestra_template" "it" { name_label = "Ubuntu 22.04" }
        data "xenorchestra_sr" "it" { name_label = "Local storage" }
        data "xenorchestra_network" "it" { name_label = "Pool-wide network associated with eth0" }
        """;

    final HostMachine host;
    final TerraformTool terraform;
    final XoBenchmark xo;

    record Result(TestingTrial trial, Submission submission, JsonNode seen) {
        List<String> each(String list, String field) {
            return seen.at(list)
                    .valueStream()
                    .map(item -> item.path(field).asString())
                    .toList();
        }

        String told(int turn) {
            return trial.requests.get(turn - 1).messages().getLast().text();
        }
    }

    /** Skips the test unless the provider that the {@code xo} section names is installed. */
    XoTrials(Vertx vertx, Path folder, String section, Map<String, String> more) throws IOException {
        Map<String, String> variables = variables(folder);
        variables.putAll(more);
        host = new HostMachine(variables, folder);
        terraform = new TerraformTool(host, new Sandbox(host, false));
        xo = read(section, node -> new XoBenchmark(node, TestingContexts.of(host, () -> vertx, node), false));
        assumeProvider(xo, terraform);
    }

    /** Skips the test unless the default provider is installed, and keeps the command line from every registry. */
    public static void assumeProvider(TestingCli cli) throws IOException {
        XoTrials trials = new XoTrials(null, cli.folder, "{}", Map.of());
        cli.environment.put("TF_CLI_CONFIG_FILE", trials.host.variables().get("TF_CLI_CONFIG_FILE"));
    }

    static void assumeProvider(XoBenchmark xo, TerraformTool terraform) {
        assumeTrue(
                terraform
                        .tool()
                        .filter(tool -> xo.hasLocalProvider(tool.registry()))
                        .isPresent(),
                "the provider " + xo.provider().source() + " " + xo.provider().version()
                        + " is not in ~/.terraform.d/plugins");
    }

    /** The environment, with a CLI configuration whose only source of providers is the user's plugin folder. */
    public static Map<String, String> variables(Path folder) throws IOException {
        Map<String, String> variables = new HashMap<>(System.getenv());
        Path plugins = new HostMachine(variables, folder).userHome().resolve(".terraform.d/plugins");
        Path settings = Files.writeString(
                Files.createDirectories(folder).resolve("cli.tfrc"),
                "provider_installation {\n  filesystem_mirror {\n    path = \"" + plugins + "\"\n  }\n}\n");
        variables.put("TF_CLI_CONFIG_FILE", settings.toString());
        variables.put("SHAKEDOWN_HOME", folder.resolve("home").toString());
        return variables;
    }

    static <T> T read(String yaml, Function<InputNode, T> reader) {
        InputProblems problems = new InputProblems();
        T value = reader.apply(YamlReader.parse("test.yaml", yaml, problems).orElseThrow());
        problems.throwIfAny();
        return value;
    }

    /** @param name an expression */
    public static String vm(String label, String name, int gib, String more) {
        return """
            resource "xenorchestra_vm" "%s" {
              name_label = %s
              template   = data.xenorchestra_template.it.id
              cpus       = 2
              memory_max = %d * 1073741824
              network { network_id = data.xenorchestra_network.it.id }
              disk {
                sr_id      = data.xenorchestra_sr.it.id
                name_label = "root"
                size       = 20 * 1073741824
              }
              %s
            }
            """.formatted(label, name, gib, more);
    }

    static String reply(String code) {
        return "File: main.tf\n```hcl\n" + PREAMBLE + code + "\n```\n";
    }

    Environment environment(String options) {
        return read(options, node -> xo.environment(terraform, node));
    }

    /** @param start code that is applied first, or "" */
    static TestingTrial trial(Environment environment, String start, String... codes) {
        Map<String, String> files = start.isEmpty() ? Map.of() : Map.of("main.tf", PREAMBLE + start);
        return new TestingTrial(
                TestingTrial.newTask(environment, read("terraform", TerraformSolver::read), files),
                Stream.of(codes).map(XoTrials::reply).toArray(String[]::new));
    }

    static Result run(TestingTrial trial) throws InterruptedException {
        Result result;
        try (Session session = trial.task().environment().open(trial)) {
            result = new Result(trial, trial.task().solver().solve(trial, session), RpcJson.tree(session.observe()));
        }
        assertThat(trial.leases).isEmpty();
        return result;
    }
}
