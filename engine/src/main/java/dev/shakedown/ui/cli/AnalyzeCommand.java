package dev.shakedown.ui.cli;

import dev.shakedown.app.LazyStore;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.dotai.RecordReview;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.results.reports.FailureJson;
import dev.shakedown.results.reports.FailureReport;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Group a sweep's failures, or mark those in a folder of dot-ai records.")
final class AnalyzeCommand {
    private static final int MOST_SHOWN = 20;

    enum Format {
        TABLE,
        JSON
    }

    @Parameters(
            index = "0",
            paramLabel = "SWEEP|PATH",
            description = "A sweep's id or name, 'latest', or a folder of dot-ai records.")
    private String subject = "";

    @Option(names = "--format", paramLabel = "table|json", description = "For a sweep. Default: table.")
    private Format format = Format.TABLE;

    @Option(names = "--all", description = "For a sweep: show more than the " + MOST_SHOWN + " largest groups.")
    private boolean all;

    @Option(names = "--tests", paramLabel = "JUNIT", description = "The results of the tests that made the records.")
    private @Nullable Path tests;

    @Option(names = "--debug", paramLabel = "DIR", description = "The debug files of those tests.")
    private @Nullable Path debug;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "The model_version that those tests ran with, where the records leave it open.")
    private @Nullable String model;

    @Option(names = "--write", description = "Make the changes to the records, and not only show them.")
    private boolean write;

    int run(Terminal terminal, LazyStore store, ReportParts parts) throws InterruptedException {
        Path here = terminal.host().workingFolder();
        if (tests == null && (debug != null || model != null)) {
            throw new UserError("--debug and --model say more about the failed tests, so they need --tests");
        }
        if (tests == null
                && !write
                && (subject.isEmpty()
                        || !Files.exists(here.resolve(subject))
                        || SweepReferences.isArchive(terminal, subject))) {
            try (SweepReferences references = new SweepReferences(terminal, store.get())) {
                return analyzeSweep(terminal, store.get(), parts, references);
            }
        }
        if (!Files.exists(here.resolve(subject))) {
            throw new UserError("--tests and --write are for a folder of dot-ai records, and there is no folder "
                    + here.resolve(subject));
        }
        if (format != Format.TABLE || all) {
            throw new UserError("--format and --all are for a sweep, and " + here.resolve(subject)
                    + " is a path; if a sweep has that name too, give its id");
        }
        RecordReview review = RecordReview.of(
                here.resolve(subject),
                tests == null
                        ? null
                        : new RecordReview.Run(here.resolve(tests), debug == null ? null : here.resolve(debug), model));
        review.malformed().forEach(problem -> terminal.say("warning: " + problem));
        review.print(terminal.out());
        terminal.out().flush();
        apply(review.edits(), terminal.messages());
        return review.hasErrors() ? ExitCode.REJECTED : ExitCode.OK;
    }

    private int analyzeSweep(Terminal terminal, SweepStore store, ReportParts parts, SweepReferences references)
            throws InterruptedException {

        StoredSweep sweep;
        try {
            sweep = references.find(subject);
        } catch (UserError e) {
            throw references.isArchive(subject)
                    ? e
                    : new UserError(e.getMessage() + "\nThere is no folder '" + subject + "' either.", e);
        }
        SweepFailures failures = SweepFailures.of(store, sweep);
        switch (format) {
            case TABLE ->
                FailureReport.print(parts, sweep, failures, all ? Integer.MAX_VALUE : MOST_SHOWN, terminal.out());
            case JSON -> terminal.out().println(JsonText.pretty(FailureJson.of(sweep, failures)));
        }
        return ExitCode.OK;
    }

    private void apply(List<RecordReview.Edit> edits, StandardError messages) throws InterruptedException {
        if (edits.isEmpty()) {
            return;
        }
        if (!write) {
            messages.say("Nothing was written; --write makes these changes.");
            return;
        }
        for (RecordReview.Edit edit : edits) {
            String text = edit.text();
            if (text != null) {
                OutputFile.write(edit.file(), out -> out.print(text));
                continue;
            }
            try {
                Files.deleteIfExists(edit.file());
            } catch (IOException e) {
                throw new UserError("cannot remove " + edit.file() + ": " + TextFiles.explain(e), e);
            }
        }
        messages.say("Changed " + Texts.count(edits.size(), "file") + ".");
    }
}
