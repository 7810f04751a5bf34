package dev.shakedown.benchmarks.aws;

import dev.shakedown.benchmarks.terraform.RegoCheck;
import dev.shakedown.benchmarks.terraform.TerraformSolver;
import dev.shakedown.engine.reply.FencedBlock;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.CsvSeparators;
import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/**
 * IaC-Eval's table as a suite. As there, code is planned and not applied, and passes if no value of its row's policy is
 * false.
 */
record IacEvalSuite(HostMachine host, Sandbox sandbox, Function<InputNode, Environment> environments)
        implements SuiteFormat {
    private static final String PROMPT = FieldNames.fold("Prompt");
    private static final String POLICY = FieldNames.fold("Rego intent");
    private static final String REFERENCE = FieldNames.fold("Reference output");
    private static final String DIFFICULTY = FieldNames.fold("Difficulty");
    private static final String CHECK = "the policy accepts the plan";
    private static final Pattern HEADER = Pattern.compile("(?i)(^|[,;\\t|])\"? *rego[ _-]intent *\"?($|[,;\\t|])");
    private static final int MOST_TITLE_LINES = 50;
    private static final int START_BYTES = 8192;

    @Override
    public boolean recognises(Path path) {
        if (!isTable(path.toString()) || !Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream stream = Files.newInputStream(path)) {
            return hasHeader(stream.readNBytes(START_BYTES));
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public boolean recognises(SuiteSnapshot snapshot) {
        return isTable(snapshot.entry())
                && snapshot.files()
                        .get(snapshot.entry())
                        .filter(file -> hasHeader(file.content()))
                        .isPresent();
    }

    @Override
    public SuiteSnapshot take(Path path, Path shipped) {
        return SnapshotReader.take(path);
    }

    @Override
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        String file = snapshot.origin();
        Environment environment = environments.apply(InputNode.of(
                file, Map.of("apply", false, "allow", List.of("provisioners", "ignore_changes")), problems));
        Solver solver = TerraformSolver.read(InputNode.of(file, Map.of(), problems));
        List<Task> tasks = new ArrayList<>();
        int number = 0;
        for (Map<String, String> row : TextFiles.decode(
                        file,
                        snapshot.files().get(snapshot.entry()).orElseThrow().content(),
                        problems)
                .map(text -> rows(file, text, problems))
                .orElse(List.of())) {
            number++;
            if (row.getOrDefault(PROMPT, "").isBlank()
                    || row.getOrDefault(POLICY, "").isBlank()) {
                problems.add(file, 0, "row " + number + " needs both a 'Prompt' and a 'Rego intent'");
            } else {
                tasks.add(task(snapshot.name(), number, row, environment, solver));
            }
        }
        if (number == 0 && problems.isEmpty()) {
            problems.add(file, 0, "has no rows below its header");
        }
        return new Suite(snapshot.name(), "IaC-Eval: Terraform for AWS, graded by a Rego policy on its plan.", tasks);
    }

    private Task task(String suite, int number, Map<String, String> row, Environment environment, Solver solver) {
        String prompt = row.getOrDefault(PROMPT, "").strip();
        String policy = row.getOrDefault(POLICY, "");
        String code = row.getOrDefault(REFERENCE, "");
        String difficulty = row.getOrDefault(DIFFICULTY, "").strip().replaceFirst("[.,]0$", "");
        return new Task(
                suite,
                Integer.toString(number),
                List.of(prompt),
                List.of(),
                difficulty.matches("[1-6]") ? List.of("level-" + difficulty) : List.of(),
                Map.of(),
                FileTree.EMPTY,
                FileTree.EMPTY,
                null,
                environment,
                solver,
                List.of(new Criterion(CHECK, true, new RegoCheck(host, sandbox, policy, "data", 0, ""))),
                code.isBlank()
                        ? null
                        : new Solution(
                                "solution",
                                FileTree.ofText(Map.of("main.tf", code)),
                                List.of(Message.assistant("File: main.tf\n" + FencedBlock.write("hcl", code)))),
                List.of(),
                () -> new Task.Fingerprint(Hashes.hex(prompt), Hashes.hex(policy)),
                "aws");
    }

    /** Each that is not blank, by the folded names of the columns. */
    private static List<Map<String, String>> rows(String file, String text, InputProblems problems) {
        String header = header(text).orElse("");
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(CsvSeparators.detect(header));
        List<Map<String, String>> rows = new ArrayList<>();
        try (MappingIterator<String[]> lines = new CsvMapper()
                .readerFor(String[].class)
                .with(schema)
                .with(CsvReadFeature.WRAP_AS_ARRAY)
                .readValues(text.substring(text.indexOf(header)))) {
            String[] names = lines.next();
            while (lines.hasNext()) {
                String[] cells = lines.next();
                Map<String, String> row = new HashMap<>();
                for (int column = 0; column < Math.min(names.length, cells.length); column++) {
                    row.putIfAbsent(FieldNames.fold(names[column]), cells[column]);
                }
                if (!row.values().stream().allMatch(String::isBlank) && !Arrays.equals(names, cells)) {
                    rows.add(row);
                }
            }
        } catch (JacksonException e) {
            problems.add(
                    file,
                    0,
                    "in row " + (rows.size() + 1)
                            + ", a quoted field is not closed, or goes on after its closing quote");
        }
        return rows;
    }

    /** The header is ASCII, so in any encoding it reads the same once the zeros and the byte order mark are gone. */
    private static boolean hasHeader(byte[] content) {
        String start = new String(content, 0, Math.min(content.length, START_BYTES), StandardCharsets.ISO_8859_1);
        return header(start.replaceAll("[^\\p{Print}\\s]", "")).isPresent();
    }

    private static Optional<String> header(String text) {
        return text.lines().limit(MOST_TITLE_LINES).filter(HEADER.asPredicate()).findFirst();
    }

    private static boolean isTable(String name) {
        return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.[ct]sv");
    }
}
