package dev.shakedown.benchmarks.harbor;

import dev.shakedown.agents.mcp.McpAddress;
import dev.shakedown.spi.FileTree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Harbor task as it was read.
 *
 * @param steps one without a name, if the task declares none
 * @param finalRewardOnly whether the last step's rewards are the trial's, and not the mean of all
 * @param unsupported each field or file that cannot be honoured, with the reason
 */
record HarborTask(
        Container container,
        List<NamedServer> servers,
        List<Step> steps,
        boolean finalRewardOnly,
        List<String> tags,
        List<String> unsupported) {
    /** A Compose file by any other name is only a file of the task. */
    static final String COMPOSE_FILE = "docker-compose.yaml";

    /**
     * One of its {@code mcp_servers}.
     *
     * @param address null if the command starts it
     */
    record NamedServer(
            String name, List<String> command, @Nullable McpAddress address) {}

    /** @param files those of {@code environment/}, or of {@code tests/} */
    record Container(
            @Nullable String image,
            FileTree files,
            @Nullable Double cpus,
            @Nullable Integer memoryMebibytes,
            boolean network,
            @Nullable String folder,
            Map<String, String> variables,
            @Nullable Probe health,
            Duration buildLimit) {

        /** The same settings for the tests, which wait for no health check. */
        Container forTests(@Nullable String otherImage, FileTree otherFiles) {
            return new Container(
                    otherImage, otherFiles, cpus, memoryMebibytes, network, folder, variables, null, buildLimit);
        }

        /** Whether the files are no recipe for a container, and so belong in its working folder. */
        boolean hasPlainFiles() {
            return files.get("Dockerfile").isEmpty() && files.get(COMPOSE_FILE).isEmpty();
        }
    }

    /**
     * @param workFiles laid over the working folder before the step, and its {@code setup.sh} is then run
     * @param testContainer null if the tests run in the contestant's
     * @param tests empty if they are part of that container's image
     * @param leastRewards by name, what the step must earn for the next one to begin
     */
    record Step(
            String name,
            String instruction,
            FileTree workFiles,
            @Nullable Probe health,
            Phase agent,
            Phase verifier,
            @Nullable Container testContainer,
            FileTree tests,
            FileTree solution,
            Map<String, String> solutionVariables,
            Map<String, Double> leastRewards,
            List<CollectCommand> collectCommands,
            List<Artifact> artifacts) {

        /** The name under which one of its texts is kept with the trial. */
        String attachment(String file) {
            return name.isEmpty() ? file : "steps/" + name + "/" + file;
        }
    }

    /** How the contestant, or the tests, run. */
    record Phase(Duration limit, @Nullable String user, boolean network, Map<String, String> variables) {}

    /** A health check. */
    record Probe(
            String command,
            Duration interval,
            Duration timeout,
            Duration startPeriod,
            Duration startInterval,
            int retries) {}

    /** A command that runs in a Compose service before the tests. */
    record CollectCommand(
            String command,
            String service,
            Duration limit,
            @Nullable String user) {}

    /** @param excluded globs of what the tests' own container does not get */
    record Artifact(String path, String service, List<String> excluded) {}

    /** Whether the contestant's container has a network at any time. */
    boolean usesNetwork() {
        return container.network()
                || steps.stream()
                        .anyMatch(step -> step.agent().network()
                                || (step.testContainer() == null
                                        && step.verifier().network()));
    }
}
