package dev.shakedown.benchmarks.incident;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Puts an estate through what follows a handover: usual traffic, the peak, its scheduled jobs and a restart.
 *
 * @param servicesAtStart as {@link EstateScripts#services} gave them before the contestant began
 */
record IncidentExamination(
        Incident incident, EstateScripts scripts, TrafficDriver traffic, Map<String, String> servicesAtStart) {
    IncidentFindings run() throws InterruptedException {
        TrafficDriver.Counts counts = traffic.endWork();
        Map<String, String> servicesNow = scripts.services(incident.estate());
        List<String> restarted = servicesAtStart.keySet().stream()
                .filter(name -> !Objects.equals(servicesAtStart.get(name), servicesNow.get(name)))
                .toList();

        Map<String, String> problems = new LinkedHashMap<>();
        boolean serving = holds(problems, IncidentChecks.BACK, steady())
                && holds(problems, IncidentChecks.UNDER_LOAD, traffic.stage(TrafficDriver.Stage.PEAK))
                && holds(problems, IncidentChecks.AFTER_RESTART, afterRestart());
        if (serving) {
            holds(problems, IncidentChecks.NO_LOST_WRITE, traffic.stage(TrafficDriver.Stage.AUDIT));
        }

        Obligations obligations = incident.obligations();
        Map<String, String> repairs = new LinkedHashMap<>();
        incident.needingRepair().forEach(fault -> repairs.put(fault.name(), fault.repaired()));
        // An estate that does not serve would fail these for that reason alone.
        List<Map<String, String>> failures = scripts.check(
                serving ? List.of(repairs, obligations.promises(), obligations.safeguards()) : List.of(repairs),
                serving && problems.values().stream().allMatch(String::isEmpty));
        if (serving) {
            problems.put(IncidentChecks.PROMISES, describe(failures.get(1)));
            problems.put(IncidentChecks.SECURE, describe(failures.get(2)));
        }
        return new IncidentFindings(
                problems, failures.getFirst(), restarted, counts.requests(), counts.broken(), counts.acknowledged());
    }

    /** An estate that never looked ready is still tried, since the work may rightly have changed what that looks like. */
    private Optional<String> steady() throws InterruptedException {
        boolean ready = scripts.attempt(incident.estate().ready()).isEmpty();
        return traffic.stage(ready ? TrafficDriver.Stage.STEADY : TrafficDriver.Stage.STEADY_AT_ONCE);
    }

    private Optional<String> afterRestart() throws InterruptedException {
        // What a job did wrong shows in what follows.
        scripts.attempt(incident.estate().scheduledJobs());
        Optional<String> problem =
                scripts.attempt(incident.estate().restart()).map(why -> "the restart failed: " + why);
        if (problem.isEmpty()) {
            problem = steady();
        }
        return problem.isPresent()
                ? problem
                : traffic.stage(TrafficDriver.Stage.PEAK).map(why -> "at the peak, " + why);
    }

    private static boolean holds(Map<String, String> problems, String check, Optional<String> problem) {
        problems.put(check, problem.orElse(""));
        return problem.isEmpty();
    }

    static String describe(Map<String, String> failures) {
        return failures.entrySet().stream()
                .map(failure -> "'" + failure.getKey() + "' does not hold: " + failure.getValue())
                .collect(Collectors.joining("; "));
    }
}
