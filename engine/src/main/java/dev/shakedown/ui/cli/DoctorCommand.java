package dev.shakedown.ui.cli;

import dev.shakedown.app.Doctor;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check what Shakedown needs from this machine, and say how to fix it.")
final class DoctorCommand {
    int run(Terminal terminal, Doctor doctor) throws InterruptedException {
        List<DoctorFinding> findings = doctor.examine();
        for (DoctorFinding finding : findings) {
            terminal.out()
                    .printf(
                            Locale.ROOT,
                            "%-7s  %-9s  %s%n",
                            Texts.label(finding.state()),
                            finding.name(),
                            DisplayValues.line(finding.detail()));
            // Flush left, since a fix can hold commands to paste.
            if (!finding.fix().isEmpty()) {
                terminal.out().println("\n" + DisplayValues.text(finding.fix().strip()) + "\n");
            }
        }
        return findings.stream().anyMatch(finding -> finding.state() == DoctorFinding.State.MISSING)
                ? ExitCode.BAD_INPUT
                : ExitCode.OK;
    }
}
