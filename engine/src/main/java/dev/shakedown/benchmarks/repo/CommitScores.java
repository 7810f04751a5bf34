package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The scores that need no judge. They are kept in the observation, so that a regrade has them too. */
record CommitScores(
        RepositoryEnvironment environment, FileTree files, ValidatorFindings base, ProposedCommit proposal) {
    static final String KEY = "measures";
    static final String APPLIES = "applies";
    /** The score that every graded commit has. */
    static final String CREATION = "commit_creation";

    static final List<String> NAMES = List.of(CREATION, APPLIES, "initialises", "executable");

    Map<String, Object> all() {
        Map<String, Object> all = new LinkedHashMap<>();
        List<CheckVerdict> verdicts =
                List.of(commitCreation(), zeroOrOne(proposal.files() != null), initialises(), executable());
        for (int index = 0; index < NAMES.size(); index++) {
            Double score = verdicts.get(index).score();
            String detail = verdicts.get(index).detail();
            all.put(
                    NAMES.get(index),
                    score == null ? Map.of("detail", detail) : Map.of("detail", detail, "score", score));
        }
        return all;
    }

    /** Reads one of them back. */
    static Check check(String name) {
        return evidence -> {
            JsonNode measure = Json.MAPPER
                    .<JsonNode>valueToTree(evidence.observation().get(KEY))
                    .path(name);
            String detail = measure.path("detail").asString("");
            return measure.has("score")
                    ? scored(measure.path("score").asDouble(), detail)
                    : CheckVerdict.unscored(detail);
        };
    }

    private CheckVerdict commitCreation() {
        SnippetCommit commit = proposal.commit();
        return commit == null ? zeroOrOne(false) : scored(CommitCreationScore.of(commit, files), "");
    }

    private CheckVerdict initialises() {
        if (environment.providers().isEmpty()) {
            return CheckVerdict.unscored("only Terraform has this step");
        }
        return skipReason()
                .or(() -> base.initialised().orElse(true) ? Optional.empty() : invalidBase())
                .orElseGet(() -> zeroOrOne(proposal.findings().initialised().orElse(false)));
    }

    private CheckVerdict executable() {
        if (environment.validators().isEmpty()) {
            return CheckVerdict.unscored("no validator fits this repository");
        }
        ValidatorFindings found = proposal.findings();
        return skipReason()
                .or(this::invalidBase)
                .orElseGet(() ->
                        zeroOrOne(!found.reports().isEmpty() && found.errors().isEmpty()));
    }

    private Optional<CheckVerdict> skipReason() {
        return Optional.ofNullable(base.skipReason())
                .or(() -> Optional.ofNullable(proposal.findings().skipReason()))
                .map(CheckVerdict::unscored);
    }

    private Optional<CheckVerdict> invalidBase() {
        return Optional.of(base.errors())
                .filter(errors -> !errors.isEmpty())
                .map(errors -> CheckVerdict.unscored("the repository does not validate before any change: " + errors));
    }

    private CheckVerdict zeroOrOne(boolean holds) {
        Failure failure = proposal.failure();
        return holds ? scored(1, "") : scored(0, failure == null ? "" : failure.reason());
    }

    private static CheckVerdict scored(double score, String detail) {
        return new CheckVerdict(score == 1, score, detail);
    }
}
