package dev.shakedown.benchmarks.dataops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.benchmarks.dataops.data.PictureTiles;
import dev.shakedown.util.Texts;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** How checks get a file that an agent wrote. Nothing about that file is trusted. */
enum OutputFormat {
    /** Exactly as it is. */
    TEXT,
    /** Without blank lines, or white space at the ends of lines. */
    LINES,
    NUMBER,
    JSON,
    /** A list of rows, each by the names in the header. */
    CSV,
    /** Its format, its size, the colour at the middle of each quarter, and its {@link PictureTiles}. */
    IMAGE;

    private static final int LONGEST_TEXT = 1 << 20;
    private static final long MOST_PIXELS = 16_000_000;
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,30})?");

    /** What it reads is stored within a larger document, so it must be shallower than Jackson's own limit. */
    private static final JsonMapper STRICT = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(32).build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .build();

    /** A plain JSON value. Content of another kind gives a value that equals no right one, and says why. */
    Object read(String name, byte[] content) {
        try {
            return switch (this) {
                case TEXT -> text(content);
                case LINES ->
                    trimmed(content)
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.isEmpty())
                            .toList();
                case NUMBER -> number(trimmed(content));
                case JSON -> json(trimmed(content));
                case CSV -> rows(trimmed(content));
                case IMAGE -> image(content);
            };
        } catch (IOException e) {
            return unreadable(name + " " + e.getMessage());
        } catch (JacksonException e) {
            return unreadable(
                    name + " is not " + name() + ": " + Texts.abridge(String.valueOf(e.getOriginalMessage()), 160));
        }
    }

    static Object unreadable(String reason) {
        return Map.of("unreadable", reason);
    }

    private static String text(byte[] content) throws IOException {
        if (content.length > LONGEST_TEXT) {
            throw new IOException("is larger than 1 MiB");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
        } catch (CharacterCodingException e) {
            throw new IOException("is not UTF-8", e);
        }
    }

    private static String trimmed(byte[] content) throws IOException {
        return text(content).replaceFirst("^\uFEFF", "").strip();
    }

    private static Object number(String text) throws IOException {
        if (!DECIMAL.matcher(text).matches()) {
            throw new IOException("holds '" + Texts.abridge(text, 60) + "' and not just a number");
        }
        return new BigDecimal(text);
    }

    private static Object json(String text) throws IOException {
        Object value = STRICT.readValue(text, Object.class);
        if (value == null) {
            throw new IOException("holds only null");
        }
        return value;
    }

    private static Object rows(String text) throws IOException {
        CsvMapper csv = new CsvMapper();
        String[] header = csv.readerFor(String[].class)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readValue(text);
        if (Arrays.stream(header).distinct().count() < header.length) {
            throw new IOException("names a column twice");
        }
        try (MappingIterator<Map<String, String>> rows = csv.readerFor(Map.class)
                .with(CsvSchema.emptySchema().withHeader())
                .without(CsvReadFeature.ALLOW_TRAILING_COMMA)
                .readValues(text)) {
            return rows.readAll();
        }
    }

    private static Object image(byte[] content) throws IOException {
        try (ImageInputStream stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
            if (!readers.hasNext()) {
                throw new IOException("its format is unknown");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(stream, true, true);
                return describe(reader);
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException e) {
            // The JDK's decoders throw both kinds on damaged files.
            throw new IOException("is not a readable image: " + e.getMessage(), e);
        }
    }

    private static Object describe(ImageReader reader) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        if ((long) width * height > MOST_PIXELS) {
            throw new IOException("it has more than " + Texts.count(MOST_PIXELS, "pixel"));
        }
        BufferedImage image = reader.read(0);
        List<String> colours = IntStream.range(0, 4)
                .map(quarter -> image.getRGB(width * (1 + 2 * (quarter % 2)) / 4, height * (1 + 2 * (quarter / 2)) / 4))
                .mapToObj(colour -> HexFormat.of().toHexDigits(colour).substring(2))
                .toList();
        return Map.of(
                "format",
                reader.getFormatName().toLowerCase(Locale.ROOT),
                "width",
                width,
                "height",
                height,
                "colours",
                colours,
                "tiles",
                PictureTiles.of(image));
    }
}
