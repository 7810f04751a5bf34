package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.engine.model.script.WordVectors;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Hashes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuickTier
class DatasetsTest {
    private static final Map<String, String> OPTIONS = Map.of(
            "path", "file",
            "content", "text",
            "first", "last_name",
            "second", "first_name",
            "number", "9912345678901234",
            "payments", "payments",
            "mask", "X",
            "words", "apple river");

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"TEXT", "CARD", "SPEECH", "REPOSITORY"})
    void theSeedAloneDecidesWhatIsMade(DatasetKind dataset) {
        assertThat(contents(make(dataset, 1)))
                .isEqualTo(contents(make(dataset, 1)))
                .isNotEqualTo(contents(make(dataset, 2)));
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTACTS", "MAIL", "MARKDOWN", "APPLICATION_LOG"})
    void everyAddressIsAtTheExampleDomain(DatasetKind dataset) {
        assertThat(Pattern.compile("\\w@([\\w.]*\\w)")
                        .matcher(text(make(dataset, 1)))
                        .results()
                        .map(match -> match.group(1)))
                .containsOnly("example.com");
    }

    @Test
    void thePlantedCommentsAreTheClosestUnderEverySeed() {
        for (int repeat = 1; repeat <= 200; repeat++) {
            GeneratedData generated = make(DatasetKind.COMMENTS, repeat);
            List<String> lines = text(generated).lines().sorted().toList();
            Map<String, float[]> vectors = lines.stream().collect(Collectors.toMap(line -> line, WordVectors::of));
            List<String> closest = lines.stream()
                    .flatMap(one -> lines.stream()
                            .filter(other -> one.compareTo(other) < 0)
                            .map(other -> List.of(one, other)))
                    .max(Comparator.comparingDouble(pair -> dot(vectors.get(pair.get(0)), vectors.get(pair.get(1)))))
                    .orElseThrow();
            assertThat(closest).isEqualTo(generated.facts().get("pair"));
        }
    }

    /** The reference solution plays the number from its script, so nothing else would notice a wrong picture. */
    @Test
    void theCardShowsEachDigitOfItsNumberInItsPlace() throws IOException {
        BufferedImage card = ImageIO.read(new ByteArrayInputStream(file(make(DatasetKind.CARD, 1))));
        BufferedImage digits = ImageIO.read(MediaDatasets.class.getResource("digits.png"));
        List<String> glyphs = IntStream.range(0, 10)
                .mapToObj(digit -> cell(digits, 46 * digit, 0))
                .toList();

        String shown = IntStream.range(0, 19)
                .map(place -> glyphs.indexOf(cell(card, 60 + 46 * place, 280)))
                .mapToObj(digit -> digit < 0 ? " " : Integer.toString(digit))
                .collect(Collectors.joining());

        assertThat(shown).isEqualTo("9912 3456 7890 1234");
    }

    @Test
    void aRecordingIsItsWordsInOrder() throws IOException {
        assertThat(file(make(DatasetKind.SPEECH, 1))).isEqualTo(BinaryWriting.join(clip("apple"), clip("river")));
    }

    @Test
    void anOptionThatCannotBeMetIsTheTasksFault() {
        Map.of(
                        DatasetKind.SPEECH, "no recording of the word '../card'",
                        DatasetKind.CARD, "16 digits",
                        DatasetKind.CONTACTS, "no '../card'")
                .forEach((dataset, reason) -> assertThatThrownBy(() -> make(dataset, 1, name -> "../card"))
                        .hasMessageContaining(reason)
                        .isInstanceOfSatisfying(
                                TrialFault.class,
                                fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.BROKEN_FIXTURE)));
    }

    private static GeneratedData make(DatasetKind dataset, int repeat) {
        return make(dataset, repeat, name -> OPTIONS.getOrDefault(name, name));
    }

    private static GeneratedData make(DatasetKind dataset, int repeat, UnaryOperator<String> option) {
        TestingTrial trial = new TestingTrial(TestingTrial.newTask(Environment.NONE, null, Map.of()));
        trial.repeat = repeat;
        return GeneratedData.make(
                List.of(new DatasetRequest(dataset, dataset.options().collect(Collectors.toMap(name -> name, option)))),
                trial);
    }

    private static List<Object> contents(GeneratedData generated) {
        return List.of(
                generated.facts(),
                generated.files().entries().values().stream()
                        .map(file -> Hashes.hex(file.content()) + file.modified())
                        .toList());
    }

    private static byte[] file(GeneratedData generated) {
        return generated.files().get("file").orElseThrow().content();
    }

    private static String text(GeneratedData generated) {
        return new String(file(generated), UTF_8);
    }

    private static byte[] clip(String word) throws IOException {
        try (InputStream stream = MediaDatasets.class.getResourceAsStream("speech/" + word + ".mp3")) {
            return stream.readAllBytes();
        }
    }

    private static String cell(BufferedImage image, int left, int top) {
        return Arrays.toString(image.getRGB(left, top, 46, 90, null, 0, 46));
    }

    private static double dot(float[] one, float[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(index -> one[index] * other[index])
                .sum();
    }
}
