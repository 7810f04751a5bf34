package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.change.UnchangedCheck;
import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.check.CheckScope;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.spi.ValidationPlan;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the task folders of one suite, each once, and links each task to the one that it needs. */
final class TaskReader {
    private static final int LONGEST_CHAIN = 100;
    private static final String SERVERS = "mcp";
    private static final List<String> SHARED_KEYS = List.of(
            "description",
            "prompt",
            "hints",
            "tags",
            "variables",
            "environment",
            "solver",
            SERVERS,
            "checks",
            AllowedChanges.KEY,
            TaskRepository.KEY,
            LiteralFiles.LITERAL,
            LiteralFiles.FILLED);
    private static final List<String> OWN_KEYS = List.of(
            "needs",
            SuiteLayout.SOLUTION,
            SuiteLayout.RIGHT,
            SuiteLayout.WRONG,
            ValidationPlanReader.CAUGHT_BY,
            ValidationPlanReader.HARMLESS);

    /**
     * What was read of a task. Its variables and solution are known even when it has a problem.
     *
     * @param variables null when those of a task that it needs are not known
     */
    private record Draft(
            @Nullable Task task,
            @Nullable Map<String, VariableGenerator> variables,
            @Nullable Solution solution) {}

    private final TaskKinds kinds;
    private final String suite;
    private final SnapshotFolder root;
    private final Set<String> ids;
    private final Optional<InputNode> defaults;
    private final Map<String, Optional<Draft>> drafts = new HashMap<>();
    private final List<String> chain = new ArrayList<>();

    /** @param defaults empty if suite.yaml is unreadable; then only the tasks' own syntax can be judged */
    TaskReader(TaskKinds kinds, String suite, SnapshotFolder root, List<String> ids, Optional<InputNode> defaults) {
        this.kinds = kinds;
        this.suite = suite;
        this.root = root;
        this.ids = Set.copyOf(ids);
        this.defaults = defaults.map(node ->
                node.allow(Stream.concat(SHARED_KEYS.stream(), Stream.of(QuestionMapping.KEY, QuestionMapping.SYSTEM))
                        .toArray(String[]::new)));
    }

    Optional<Task> read(String id) {
        return draft(id).map(Draft::task);
    }

    private Optional<Draft> draft(String id) {
        Optional<Draft> draft = drafts.get(id);
        if (draft == null) {
            chain.add(id);
            SnapshotFolder folder = root.under(id);
            String[] keys =
                    Stream.concat(SHARED_KEYS.stream(), OWN_KEYS.stream()).toArray(String[]::new);
            draft = folder.yaml(SuiteLayout.TASK)
                    .map(node -> node.allow(keys))
                    .filter(node -> node.isMapping() || !node.isPresent())
                    .flatMap(node -> defaults.map(inherited -> read(id, folder, node, inherited)));
            chain.removeLast();
            drafts.put(id, draft);
        }
        return draft;
    }

    private Draft read(String id, SnapshotFolder folder, InputNode own, InputNode inherited) {
        InputNode merged = own.over(inherited);
        Optional<Draft> needed = own.get("needs").text().flatMap(name -> needed(id, name, own.get("needs")));
        Map<String, VariableGenerator> generators =
                VariableGenerator.readAll(own.get("variables"), inherited.get("variables"));
        Map<String, VariableGenerator> visible = visibleVariables(own, generators, needed);
        InputNode namedServers = merged.get(SERVERS);
        TaskSetting setting = TaskSetting.read(
                namedServers.isPresent() ? kinds.withToolLoop() : kinds,
                own,
                inherited,
                folder.under(SuiteLayout.ENVIRONMENT).files());
        List<ToolServer> servers = toolServers(namedServers, own, setting);

        // What a misspelt key was meant to give is not reported again as missing.
        Predicate<String> misspelt = key -> Stream.of(own, inherited)
                .filter(InputNode::isMapping)
                .flatMap(node -> node.entries().keySet().stream())
                .anyMatch(written -> !written.equals(key) && NearMisses.isMisspelling(written, key));
        boolean variablesKnown = visible != null && !misspelt.test("variables") && !misspelt.test("needs");
        CheckScope scope = new CheckScope(
                misspelt.test("environment") ? null : setting.environment(),
                VariableGenerator.examples(variablesKnown ? requireNonNull(visible) : Map.of()),
                variablesKnown,
                setting.mayUseTools());

        List<String> wordings = misspelt.test("prompt") ? List.of("") : wordings(folder, own, merged, scope);
        Stream.of("hints", "environment", "solver", SERVERS).map(merged::get).forEach(scope::verifyPlaceholders);
        own.get("description").text();
        List<String> tags = merged.get("tags").texts();
        own.get("checks").list().stream()
                .map(check -> check.get(CheckReader.FOR_TAGS))
                .filter(InputNode::isPresent)
                .forEach(node -> node.problem("'for_tags' is for the checks of suite.yaml"));
        List<InputNode> checkNodes = Stream.of(own, inherited)
                .flatMap(node -> node.get("checks").list().stream())
                .filter(check -> !check.get(CheckReader.FOR_TAGS).isPresent()
                        || !Collections.disjoint(check.get(CheckReader.FOR_TAGS).texts(), tags))
                .toList();
        List<Criterion> checks = kinds.checks().read(checkNodes, scope);
        if (checks.stream().noneMatch(Criterion::decides) && !misspelt.test("checks")) {
            own.get("checks").problem("a task needs at least one check that decides whether it passed");
        }
        List<InputNode> changeNodes = AllowedChanges.nodesIn(List.of(own, inherited));
        checks = withUnchanged(checks, changeNodes, scope);
        List<String> hints = merged.get("hints").texts();
        if (tags.stream().anyMatch(tag -> tag.contains(","))) {
            merged.get("tags").problem("a tag cannot hold a comma; write several as [one, two]");
        }
        FileTree given = TaskRepository.files(
                        own.get(TaskRepository.KEY).isPresent()
                                ? own.get(TaskRepository.KEY)
                                : inherited.get(TaskRepository.KEY),
                        root)
                .with(folder.under(SuiteLayout.FILES).forTrial());
        Task start = needed.map(Draft::task).orElse(null);
        LiteralFiles literal =
                new LiteralFiles(merged, start == null ? given : start.files().with(given));
        FileTree files = literal.mark(given);
        FileTree hidden = literal.mark(folder.under(SuiteLayout.HIDDEN).forTrial());
        UnaryOperator<FileTree> escapeForReply =
                scope.variables().isEmpty() ? UnaryOperator.identity() : Placeholders::escapeLiteral;
        SolutionReader solutions = new SolutionReader(
                written -> Optional.ofNullable(setting.solver())
                        .flatMap(solver -> solver.replyThatWrites(written, escapeForReply.apply(files))),
                literal,
                escapeForReply,
                setting.solver() instanceof ToolLoopSolver
                                && setting.environment() != null
                                && setting.environment().offersMachine()
                        ? scope.variables().keySet()
                        : null);
        Solution solution = solutions.reference(folder, own.get(SuiteLayout.SOLUTION));
        List<Solution> wrong = solutions.others(SuiteLayout.WRONG, folder, own.get(SuiteLayout.WRONG));
        ValidationPlan validation = ValidationPlanReader.read(
                own, solutions.others(SuiteLayout.RIGHT, folder, own.get(SuiteLayout.RIGHT)), wrong, checks);
        LiteralFiles.verify(own, Stream.concat(Stream.of(files, hidden), solutions.files().stream()));
        if (setting.environment() == null || setting.solver() == null) {
            return new Draft(null, visible, solution);
        }
        Object prompt = wordings.size() == 1 ? wordings.getFirst() : wordings;
        List<Object> problem =
                new ArrayList<>(Arrays.asList(prompt, hints, generators, files, setting.description(), start));
        problem.addAll(LiteralFiles.pathsLeftUnfilled(files, scope.variables()));
        List<Object> grading = new ArrayList<>(checkNodes);
        changeNodes.forEach(node -> grading.add(List.of(AllowedChanges.KEY, node)));
        if (!servers.isEmpty()) {
            problem.add(List.of(SERVERS, namedServers));
        }
        if (!hidden.isEmpty() && (setting.environment().offersHidden() || !servers.isEmpty())) {
            List<Object> used = List.of(hidden, LiteralFiles.pathsLeftUnfilled(hidden, scope.variables()));
            // Files that only checks use can be edited, and the stored trials graded again.
            (setting.mayUseHidden() || start != null || !servers.isEmpty() ? problem : grading).add(used);
            checks = restingOn(TaskFingerprinter.of(used), checks);
        }
        Task.Fingerprint hashes = new Task.Fingerprint(TaskFingerprinter.of(problem), TaskFingerprinter.of(grading));
        Task task = new Task(
                suite,
                id,
                wordings,
                hints,
                tags,
                Collections.unmodifiableMap(new TreeMap<>(generators)),
                files,
                hidden,
                start,
                setting.environment(),
                setting.solver(),
                withScores(checks, setting.solver(), own.get("checks")),
                solution,
                wrong,
                () -> hashes,
                setting.kind(),
                validation,
                servers);
        return new Draft(task, visible, solution);
    }

    /** The suite's servers go only to those of its tasks that can use them. */
    private List<ToolServer> toolServers(InputNode named, InputNode own, TaskSetting setting) {
        List<ToolServer> servers = named.isPresent() ? kinds.toolServers().apply(named) : List.of();
        if (!setting.mayUseTools() && own.get(SERVERS).isPresent()) {
            own.get(SERVERS).problem("'" + SERVERS + "' needs the solver 'agent', since no other gives a model tools");
        }
        return setting.mayUseTools() ? servers : List.of();
    }

    private static List<Criterion> withUnchanged(List<Criterion> checks, List<InputNode> written, CheckScope scope) {
        if (written.isEmpty()) {
            return checks;
        }
        if (checks.stream().anyMatch(check -> check.name().equals(UnchangedCheck.NAME))) {
            written.getFirst()
                    .problem("'" + AllowedChanges.KEY + "' adds the check '" + UnchangedCheck.NAME
                            + "'; name yours otherwise");
        }
        Criterion unchanged = new Criterion(
                UnchangedCheck.NAME,
                true,
                new UnchangedCheck(AllowedChanges.read(written, scope)),
                written.stream().map(InputNode::value).toList());
        return Stream.concat(checks.stream(), Stream.of(unchanged)).toList();
    }

    /** To a regrade, an edit of the hidden files is an edit of each check that can read them. */
    private static List<Criterion> restingOn(String hiddenHash, List<Criterion> checks) {
        return checks.stream()
                .map(check -> check.check().checkedInstance().isEmpty()
                        ? check
                        : new Criterion(
                                check.name(),
                                check.decides(),
                                check.check(),
                                Arrays.asList(check.definition(), hiddenHash)))
                .toList();
    }

    private static List<Criterion> withScores(List<Criterion> checks, Solver solver, InputNode written) {
        for (Criterion score : solver.scores()) {
            if (checks.stream().anyMatch(check -> check.name().equals(score.name()))) {
                written.problem("the solver gives a score named '" + score.name() + "'; name the check otherwise");
            }
        }
        return Stream.concat(checks.stream(), solver.scores().stream()).toList();
    }

    private Optional<Draft> needed(String id, String name, InputNode node) {
        String needed = SuiteLayout.needed(id, name).stream()
                .filter(ids::contains)
                .findFirst()
                .orElse(null);
        if (needed == null) {
            List<String> others =
                    ids.stream().filter(other -> !other.equals(id)).toList();
            node.problem("there is no task '" + name + "' in this suite" + Texts.suggest(name, others));
        } else if (chain.contains(needed)) {
            node.problem("tasks need each other in a circle: "
                    + String.join(" -> ", chain.subList(chain.indexOf(needed), chain.size())) + " -> " + needed);
        } else if (chain.size() >= LONGEST_CHAIN) {
            node.problem("more than " + LONGEST_CHAIN + " tasks need one another in a row");
        } else {
            Optional<Draft> draft = draft(needed);
            if (draft.isPresent() && draft.get().solution() == null) {
                node.problem("the task '" + needed + "' has no solution to start from");
            }
            return draft;
        }
        return Optional.empty();
    }

    private static @Nullable Map<String, VariableGenerator> visibleVariables(
            InputNode task, Map<String, VariableGenerator> own, Optional<Draft> needed) {
        if (!task.get("needs").isPresent()) {
            return own;
        }
        return needed.map(Draft::variables)
                .map(earlier -> {
                    Map<String, VariableGenerator> all = new HashMap<>(earlier);
                    own.forEach((name, generator) -> {
                        VariableGenerator other = all.put(name, generator);
                        if (other != null && !other.equals(generator)) {
                            task.get("variables")
                                    .get(name)
                                    .problem("'" + name + "' is drawn in another way by a task that this one needs");
                        }
                    });
                    return all;
                })
                .orElse(null);
    }

    private static List<String> wordings(SnapshotFolder folder, InputNode own, InputNode merged, CheckScope scope) {
        if (!folder.has(SuiteLayout.PROMPT)) {
            InputNode node = merged.get("prompt");
            if (!node.isPresent()
                    && folder.children().stream()
                            .noneMatch(name -> NearMisses.isMisspelling(name, SuiteLayout.PROMPT))) {
                node.problem("'prompt' is missing; write it here or in " + SuiteLayout.PROMPT);
            }
            if (node.isList() && node.list().isEmpty()) {
                node.problem("'prompt' is empty");
            }
            scope.verifyPlaceholders(node);
            List<String> wordings =
                    node.list().stream().map(TaskReader::wording).toList();
            return wordings.isEmpty() ? List.of("") : wordings;
        }
        if (own.get("prompt").isPresent()) {
            own.get("prompt").problem("the prompt is given both here and in " + SuiteLayout.PROMPT);
        }
        Optional<String> text = folder.text(SuiteLayout.PROMPT);
        if (text.filter(String::isBlank).isPresent()) {
            folder.problem(SuiteLayout.PROMPT, 0, "is empty");
        }
        int number = 0;
        for (String line : text.orElse("").lines().toList()) {
            number++;
            for (String problem : scope.undeclared(line)) {
                folder.problem(SuiteLayout.PROMPT, number, problem);
            }
        }
        return List.of(text.orElse("").strip());
    }

    private static String wording(InputNode node) {
        Optional<String> text = node.required().text().map(String::strip);
        if (text.filter(String::isEmpty).isPresent()) {
            node.problem("'prompt' is empty");
        }
        return text.orElse("");
    }
}
