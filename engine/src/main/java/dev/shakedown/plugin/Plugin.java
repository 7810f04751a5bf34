package dev.shakedown.plugin;

import dev.shakedown.engine.check.CheckKind;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that one benchmark adds to Shakedown. Thread-safe.
 *
 * <p>Every command builds every plug-in, so a constructor reads its configuration, touches nothing outside and starts
 * no logger. The command line is described by plug-ins that were built from {@link PluginContext#blank}, so the names
 * of flags, commands, templates and exporters do not depend on the context.
 */
public interface Plugin {
    /** The top-level keys of {@code shakedown.yaml} that it reads. */
    default List<String> configurationSections() {
        return List.of();
    }

    /** By the name that a task gives as its {@code environment}. Each has the solvers that are made for it. */
    default Map<String, EnvironmentKind> environments() {
        return Map.of();
    }

    /** Solvers that go with any environment, by name. */
    default Map<String, Function<InputNode, Solver>> solvers() {
        return Map.of();
    }

    /** @param named a task's {@code mcp}, which is there */
    default List<ToolServer> toolServers(InputNode named) {
        return List.of();
    }

    default List<CheckKind> checks() {
        return List.of();
    }

    /**
     * Asked once, while the configuration is read.
     *
     * @param taken whether a model already has a name
     */
    default List<ContestantSource> contestants(Predicate<String> taken) {
        return List.of();
    }

    default List<SuiteFormat> suiteFormats() {
        return List.of();
    }

    /** By the kind of lease that its trials take. */
    default Map<String, ResourceReaper> reapers() {
        return Map.of();
    }

    /** The kinds of lease that are left behind on purpose, which only {@code shakedown clean} reaps. */
    default Set<String> keptLeases() {
        return Set.of();
    }

    /** Tries what it needs from this machine, for {@code shakedown doctor}. It installs nothing. */
    default List<DoctorFinding> examine() throws InterruptedException {
        return List.of();
    }

    /**
     * Versions that the configuration fixes, among those that its environments' {@link Environment#prepare} returns. A
     * sweep that workers run stores them from its start.
     */
    default Map<String, String> pinnedTools() {
        return Map.of();
    }

    /** @throws UserError if a sweep that began with these tools must not go on with today's */
    default void requireSameTools(Map<String, Object> began) {}

    /** The user's own servers that its trials act on, each as a phrase. A regrade acts on them only when asked. */
    default List<String> realServers() {
        return List.of();
    }

    /** Options of the commands that run trials. {@link PluginContext#has} says which were given. */
    default List<TrialFlag> flags() {
        return List.of();
    }

    /** What the user should hear before the command starts, such as that a flag will have no effect. */
    default List<String> warnings() {
        return List.of();
    }

    default List<ReportPart> reportParts() {
        return List.of();
    }

    default List<DatasetExporter> exporters() {
        return List.of();
    }

    /** Kinds for {@code shakedown new}. Each is a folder in {@code config/templates}. */
    default List<String> templates() {
        return List.of();
    }

    default List<PluginCommand> commands() {
        return List.of();
    }
}
