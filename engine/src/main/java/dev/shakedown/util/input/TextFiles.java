package dev.shakedown.util.input;

import com.glaforge.i18n.io.CharsetToolkit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes text as editors and spreadsheets save it. */
public final class TextFiles {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** The detector does not look at a buffer's last six bytes. */
    private static final int PADDING = 8;

    /**
     * What other code pages and damaged UTF-8 turn into when they are read as Windows-1252. An expected answer that is
     * garbled so would fail every model.
     */
    private static final Pattern GARBLED =
            Pattern.compile("[ÐÝÞðýþŠšŽžŸƒ‚‡]|[¡-ÿ]{4}|\\p{L}[„”£³¹]\\p{L}|[ÂÃ][¡-¿]|â€");

    private static final int LARGEST_MIB = 128;

    private TextFiles() {}

    /**
     * Reads UTF-8, UTF-16 or else Windows-1252, drops byte-order marks, and turns every line ending into a line feed.
     *
     * <p>The detector goes by marks and valid sequences alone. The statistical ones of ICU, Tika and Mozilla each take some
     * short files for another code page.
     *
     * @return empty, with a problem added, if the bytes are none of these
     */
    public static Optional<String> decode(String file, byte[] bytes, InputProblems problems) {
        Charset charset =
                new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + PADDING), WINDOWS_1252).guessEncoding();
        Optional<String> text = decodeStrictly(bytes, charset)
                .filter(decoded -> decoded.indexOf('\0') < 0)
                .map(TextFiles::normalizeLineEnds);
        if (text.isEmpty()) {
            problems.add(file, 0, "is not text in one encoding; save it as UTF-8");
            return text;
        }
        Matcher garbled = GARBLED.matcher(text.get());
        if (charset.equals(WINDOWS_1252) && garbled.find()) {
            int line = (int) text.get().substring(0, garbled.end()).lines().count();
            problems.add(file, line, "is not UTF-8, and its letters do not look like Windows-1252; save it as UTF-8");
            return Optional.empty();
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

    private static Optional<String> decodeStrictly(byte[] bytes, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }
}
