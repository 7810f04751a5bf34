package dev.shakedown.ui.cli;

import dev.shakedown.app.doctor.Doctor;
import dev.shakedown.app.doctor.DoctorFinding;
import dev.shakedown.benchmarks.incus.IncusBenchmark;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check what Shakedown needs from this machine, and say how to fix it.")
final class DoctorCommand implements CommandAction {
    @Override
    public int run(Wiring wiring) throws InterruptedException {
        Doctor doctor = new Doctor(wiring.host());
        List<DoctorFinding> findings = new ArrayList<>(doctor.examine());
        findings.add(doctor.examine(wiring.xo()));
        findings.add(doctor.examine(wiring.workshop()));
        findings.add(doctor.examine(wiring.repo()));
        for (IncusBenchmark.Health health : wiring.incus().examine()) {
            findings.add(new DoctorFinding(
                    "Incus",
                    health.usable() ? DoctorFinding.State.OK : DoctorFinding.State.WARNING,
                    health.text(),
                    ""));
        }
        for (DoctorFinding finding : findings) {
            wiring.out()
                    .printf(
                            Locale.ROOT,
                            "%-7s  %-9s  %s%n",
                            Texts.label(finding.state()),
                            finding.name(),
                            DisplayValues.line(finding.detail()));
            // Flush left, since a fix can hold commands to paste.
            if (!finding.fix().isEmpty()) {
                wiring.out().println("\n" + DisplayValues.text(finding.fix().strip()) + "\n");
            }
        }
        return findings.stream().anyMatch(finding -> finding.state() == DoctorFinding.State.MISSING)
                ? ExitCode.BAD_INPUT
                : ExitCode.OK;
    }
}
