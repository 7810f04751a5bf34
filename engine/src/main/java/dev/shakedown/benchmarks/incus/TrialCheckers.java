package dev.shakedown.benchmarks.incus;

import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.CheckerFiles;
import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.HiddenLinks;
import dev.shakedown.runtime.incus.InstanceChecker;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.runtime.incus.ProjectLease;
import dev.shakedown.runtime.session.HiddenFolder;
import dev.shakedown.runtime.session.RunningServices;
import dev.shakedown.runtime.session.TaskService;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checkers of a trial's containers, and the services that run in them. A virtual machine has none. */
final class TrialCheckers {
    private final CheckerFiles files;
    private final boolean used;
    private final Map<String, Object> variables;
    private final Map<String, List<TaskService>> services = new LinkedHashMap<>();
    private final Map<String, InstanceChecker> checkers = new HashMap<>();
    private final Map<String, RunningServices> running = new HashMap<>();

    private TrialCheckers(CheckerFiles files, Trial trial) {
        this.files = files;
        used = files.areUsedIn(trial);
        variables = trial.variables();
    }

    /** Copies the instances that checks or services name, as set-up left them, and starts the services. */
    static TrialCheckers open(IncusOptions options, ProjectLease lease, Trial trial, HiddenFolder hidden)
            throws InterruptedException {
        List<TaskService> all =
                options.services().values().stream().flatMap(List::stream).toList();
        TrialCheckers opened = new TrialCheckers(hidden.forChecker(all), trial);
        options.services().forEach((name, own) -> opened.services.put(Placeholders.fill(name, trial.variables()), own));
        Set<String> named = new HashSet<>(opened.services.keySet());
        for (Criterion criterion : trial.task().checks()) {
            criterion
                    .check()
                    .checkedInstance()
                    .map(name -> name.isEmpty() ? options.instances().getFirst().name() : name)
                    .ifPresent(name -> named.add(Placeholders.fill(name, trial.variables())));
        }
        for (InstanceSpecification instance : options.instances()) {
            String name = Placeholders.fill(instance.name(), trial.variables());
            if (opened.used && named.contains(name) && !instance.vm()) {
                opened.checkers.put(name, new InstanceGuest(lease, name).openChecker(opened.files));
            }
        }
        opened.keepServicesRunning();
        return opened;
    }

    /** Starts the services of each instance that has been started since they last were. */
    void keepServicesRunning() throws InterruptedException {
        for (Map.Entry<String, List<TaskService>> own : services.entrySet()) {
            InstanceChecker checker = requireNonNull(checkers.get(own.getKey()));
            if (checker.mustJoinAgain()) {
                requireNoServiceFailed();
                running.put(own.getKey(), RunningServices.start(checker, own.getValue(), variables));
            }
        }
    }

    boolean areUsed() {
        return used;
    }

    void requireNoServiceFailed() {
        running.values().forEach(RunningServices::requireNoneFailed);
    }

    MachineSession.Output check(InstanceGuest guest, String script, byte[] input, Duration limit)
            throws InterruptedException {
        String name = guest.instance().name();
        InstanceChecker checker = checkers.get(name);
        if (checker == null) {
            if (!used
                    || guest.orModelsFault("cannot run a command", guest.instance()::state)
                            .vm()) {
                return guest.runScript(script, CommandContext.DEFAULT, input, limit);
            }
            checker = InstanceChecker.fromImage(guest, files);
            checkers.put(name, checker);
        }
        keepServicesRunning();
        HiddenLinks.reject(checker, files, script);
        return checker.check(script, input, limit);
    }
}
