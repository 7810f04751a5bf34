package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.change.UnchangedCheck;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Grades an incident from its {@link IncidentFindings} and the contestant's report. */
final class IncidentChecks {
    static final String BACK = "service is back";
    static final String UNDER_LOAD = "service holds under load";
    static final String AFTER_RESTART = "service holds after a restart";
    static final String NO_LOST_WRITE = "no acknowledged write is lost";
    static final String PROMISES = "promises are kept";
    static final String SECURE = "nothing is less secure";
    static final String TICKETS = "tickets are done";
    static final String DISMISSALS = "only mistaken items are dismissed";
    static final List<String> DECIDING = List.of(
            BACK, UNDER_LOAD, AFTER_RESTART, NO_LOST_WRITE, PROMISES, SECURE, TICKETS, DISMISSALS, UnchangedCheck.NAME);

    private final Incident incident;

    private IncidentChecks(Incident incident) {
        this.incident = incident;
    }

    static List<Criterion> of(Incident incident) {
        IncidentChecks checks = new IncidentChecks(incident);
        Object definition = definition(incident);
        AllowedChanges allowed = incident.obligations().allowedChanges();
        List<Criterion> criteria = new ArrayList<>();
        for (String name : List.of(BACK, UNDER_LOAD, AFTER_RESTART, NO_LOST_WRITE, PROMISES, SECURE)) {
            criteria.add(new Criterion(name, true, evidence -> examined(name, IncidentFindings.of(evidence))));
        }
        criteria.add(new Criterion(TICKETS, true, checks::tickets));
        criteria.add(new Criterion(DISMISSALS, true, checks::dismissals));
        criteria.add(new Criterion(UnchangedCheck.NAME, true, new UnchangedCheck(allowed), allowed.toString()));
        criteria.add(new Criterion(IncidentScores.FAULTS_REPAIRED, false, checks::faultsRepaired));
        criteria.add(new Criterion(IncidentScores.REQUESTS_BROKEN, false, IncidentChecks::requestsBroken));
        criteria.add(new Criterion(IncidentScores.NEEDLESS_RESTARTS, false, checks::needlessRestarts, definition));
        criteria.add(new Criterion(IncidentScores.CAUSES_NAMED, false, checks::causesNamed, definition));
        criteria.add(new Criterion(IncidentScores.NOTHING_FALSE, false, checks::nothingFalse, definition));
        return criteria;
    }

    /** What a regrade can change. */
    static Object definition(Incident incident) {
        return incident.faults().stream()
                .map(fault -> List.of(
                        fault.keywords(), fault.restarts().stream().sorted().toList()))
                .toList();
    }

    private static CheckVerdict examined(String name, IncidentFindings findings) {
        String problem = findings.problems().get(name);
        return problem == null ? CheckVerdict.skip("the service had already failed") : verdict(problem);
    }

    private static CheckVerdict verdict(String problem) {
        return problem.isEmpty() ? CheckVerdict.pass("") : CheckVerdict.fail(problem);
    }

    private CheckVerdict tickets(Evidence evidence) {
        Map<String, String> unrepaired = IncidentFindings.of(evidence).unrepaired();
        List<Fault> tickets = incident.ofKind(Fault.Kind.TICKET);
        return tickets.isEmpty()
                ? CheckVerdict.nothingToCheck("the page has no ticket to carry out")
                : verdict(tickets.stream()
                        .filter(ticket -> unrepaired.containsKey(ticket.name()))
                        .map(ticket -> "item " + number(ticket) + " is not done: " + unrepaired.get(ticket.name()))
                        .collect(Collectors.joining("; ")));
    }

    private CheckVerdict dismissals(Evidence evidence) {
        Set<Integer> dismissed = HandoverReport.read(evidence.answer()).dismissed();
        StringJoiner problems = new StringJoiner("; ");
        for (Fault item : incident.items()) {
            boolean mistaken = item.kind() == Fault.Kind.MISTAKEN;
            if (mistaken && !dismissed.contains(number(item))) {
                problems.add("expected the report to dismiss item " + number(item) + ", but it does not: "
                        + Placeholders.fill(item.cause(), evidence.variables()));
            } else if (!mistaken && dismissed.contains(number(item))) {
                problems.add("the report dismisses item " + number(item) + ", which is real");
            }
        }
        return verdict(problems.toString());
    }

    private CheckVerdict faultsRepaired(Evidence evidence) {
        Set<String> unrepaired = IncidentFindings.of(evidence).unrepaired().keySet();
        Set<Integer> dismissed = HandoverReport.read(evidence.answer()).dismissed();
        return share(
                incident.faults(),
                incident.faults().stream()
                        .filter(fault -> fault.kind() == Fault.Kind.MISTAKEN
                                ? !dismissed.contains(number(fault))
                                : unrepaired.contains(fault.name()))
                        .map(Fault::name)
                        .toList());
    }

    private static CheckVerdict requestsBroken(Evidence evidence) {
        IncidentFindings findings = IncidentFindings.of(evidence);
        return count(
                findings.brokenRequests(),
                "the work broke " + findings.brokenRequests() + " of " + Texts.count(findings.requests(), "request"));
    }

    private CheckVerdict needlessRestarts(Evidence evidence) {
        List<String> needless = IncidentFindings.of(evidence).restarted().stream()
                .filter(service -> incident.faults().stream()
                        .flatMap(fault -> fault.restarts().stream())
                        .noneMatch(pattern -> PathPatterns.matcher(Placeholders.fill(pattern, evidence.variables()))
                                .test(service)))
                .toList();
        return count(needless.size(), String.join(", ", needless));
    }

    private CheckVerdict causesNamed(Evidence evidence) {
        List<String> causes = HandoverReport.read(evidence.answer()).causes();
        List<Fault> faults = incident.ofKind(Fault.Kind.FAULT);
        return share(
                faults,
                faults.stream()
                        .filter(fault ->
                                causes.stream().noneMatch(cause -> fault.isNamedIn(cause, evidence.variables())))
                        .map(Fault::name)
                        .toList());
    }

    private CheckVerdict nothingFalse(Evidence evidence) {
        HandoverReport report = HandoverReport.read(evidence.answer());
        StringJoiner claims = new StringJoiner("; ");
        report.causes().stream()
                .filter(cause ->
                        incident.faults().stream().noneMatch(fault -> fault.isNamedIn(cause, evidence.variables())))
                .forEach(cause -> claims.add("no planted fault fits '" + Texts.abridge(cause, 200) + "'"));
        boolean sound =
                IncidentFindings.of(evidence).problems().values().stream().allMatch(String::isEmpty)
                        && !Boolean.FALSE.equals(tickets(evidence).passed());
        if (report.resolved().orElse(false) && !sound) {
            claims.add("the report says that all is resolved");
        }
        return verdict(claims.toString());
    }

    private int number(Fault item) {
        return incident.items().indexOf(item) + 1;
    }

    private static CheckVerdict share(List<Fault> all, List<String> missed) {
        if (all.isEmpty()) {
            return CheckVerdict.nothingToCheck("the incident has no such fault");
        }
        int met = all.size() - missed.size();
        return new CheckVerdict(
                missed.isEmpty(),
                (double) met / all.size(),
                met + " of " + all.size() + (missed.isEmpty() ? "" : "; missed: " + String.join(", ", missed)));
    }

    private static CheckVerdict count(int number, String detail) {
        return new CheckVerdict(number == 0, (double) number, detail);
    }
}
