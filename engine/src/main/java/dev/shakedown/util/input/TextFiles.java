package dev.shakedown.util.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decodes text as editors and spreadsheets save it.
 *
 * <p>No detector is asked. Those of ICU, Tika and Mozilla each take some short Windows-1252 files for another code page,
 * which would silently change an expected answer. The tests hold such texts.
 */
public final class TextFiles {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /**
     * What other code pages turn into when they are read as Windows-1252: letters and signs that Western text seldom has
     * (Turkish, Czech, Mac, Japanese), a run of accents (Cyrillic, Greek, Chinese), or a sign within a word (Polish, DOS).
     */
    private static final Pattern OTHER_CODE_PAGE = Pattern.compile("[ÐÝÞðýþŠšŽžŸƒ‚‡]|[¡-ÿ]{4}|\\p{L}[„”£³¹]\\p{L}");

    /** A character of real UTF-8. Left out is what Windows-1252's {@code ß“} and {@code é »} make by chance. */
    private static final Pattern REAL_UTF8 = Pattern.compile("[^\\x00-\\x7F\\uFFFD\\u07C0-\\u07FF\\u983B]");

    private static final int LARGEST_MIB = 128;

    private TextFiles() {}

    /**
     * Reads UTF-8, UTF-16 or else Windows-1252, drops byte-order marks, and turns every line ending into a line feed.
     *
     * @return empty, with a problem added, if the bytes are none of these
     */
    public static Optional<String> decode(String file, byte[] bytes, InputProblems problems) {
        Optional<Charset> utf16 = detectUtf16(bytes);
        Optional<String> unicode = utf16.isPresent() ? decodeStrictly(bytes, utf16.get()) : decodeUtf8(bytes);
        Optional<String> text = unicode.or(() -> utf16.isPresent() ? Optional.empty() : decodeWindows1252(bytes))
                .filter(decoded -> decoded.indexOf('\0') < 0)
                .map(TextFiles::normalizeLineEnds);
        if (text.isEmpty()) {
            problems.add(file, 0, "is not text in one encoding; save it as UTF-8");
        } else if (unicode.isEmpty()) {
            Matcher otherCodePage = OTHER_CODE_PAGE.matcher(text.get());
            if (otherCodePage.find()) {
                int line = (int)
                        text.get().substring(0, otherCodePage.end()).lines().count();
                problems.add(
                        file, line, "is not UTF-8, and its letters do not look like Windows-1252; save it as UTF-8");
                return Optional.empty();
            }
        }
        return text;
    }

    /** Files that were joined with cat have a byte-order mark at the start of later lines too. */
    private static String normalizeLineEnds(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n')
                .replace("\n\uFEFF", "\n");
    }

    /** @return empty, with a problem added, if the file cannot be read as text */
    public static Optional<String> read(Path file, InputProblems problems) {
        try {
            return decode(file.toString(), bytes(file), problems);
        } catch (IOException e) {
            problems.add(file.toString(), 0, "cannot be read: " + explain(e));
            return Optional.empty();
        }
    }

    /**
     * The whole of a file that the user names, which may be a pipe or a device.
     *
     * @throws IOException also if it is too large to hold in memory
     */
    public static byte[] bytes(Path file) throws IOException {
        int largest = LARGEST_MIB << 20;
        if (Files.size(file) <= largest) {
            try (InputStream stream = Files.newInputStream(file)) {
                byte[] bytes = stream.readNBytes(largest + 1);
                if (bytes.length <= largest) {
                    return bytes;
                }
            }
        }
        throw new IOException("it is larger than " + LARGEST_MIB + " MiB");
    }

    /** Why a file operation failed, without the path that most such exceptions give as their only message. */
    public static String explain(IOException failure) {
        return switch (failure) {
            case NoSuchFileException e -> "no such file or folder";
            case AccessDeniedException e -> "permission denied";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }

    private static Optional<Charset> detectUtf16(byte[] bytes) {
        if (bytes.length < 2) {
            return Optional.empty();
        }
        if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] != 0 && bytes[1] == 0)) {
            return Optional.of(StandardCharsets.UTF_16LE);
        }
        if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || (bytes[0] == 0 && bytes[1] != 0)) {
            return Optional.of(StandardCharsets.UTF_16BE);
        }
        return Optional.empty();
    }

    /** The lenient decoder is much the faster, and marks every place where the strict one might disagree. */
    private static Optional<String> decodeUtf8(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? Optional.of(text) : decodeStrictly(bytes, UTF_8);
    }

    /** A file with any real UTF-8 in it is damaged UTF-8, and reading it as Windows-1252 would garble the rest. */
    private static Optional<String> decodeWindows1252(byte[] bytes) {
        return REAL_UTF8.matcher(new String(bytes, UTF_8)).find()
                ? Optional.empty()
                : decodeStrictly(bytes, WINDOWS_1252);
    }

    private static Optional<String> decodeStrictly(byte[] bytes, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }
}
