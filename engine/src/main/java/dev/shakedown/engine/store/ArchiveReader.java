package dev.shakedown.engine.store;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HeapUsage;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads an archive that nobody vouches for, a row at a time. Whatever is wrong with it is a {@link UserError}. */
final class ArchiveReader implements AutoCloseable {
    private static final int MOST_MANIFEST_BYTES = 64 << 10;

    /** Roughly what a row takes in memory once it is parsed, for each of its bytes and each of its values. */
    private static final int MEMORY_A_BYTE = 6;

    private static final int MEMORY_A_VALUE = 64;

    private final String name;
    private final ZipFile zip;
    private JsonNode manifest = Json.MAPPER.createObjectNode();

    /** Takes a row's values, in the order of its section's fields. */
    interface RowVisitor {
        void visit(Map<String, @Nullable Object> row, int bytes) throws InterruptedException;
    }

    private ArchiveReader(String name, ZipFile zip) {
        this.name = name;
        this.zip = zip;
    }

    /** @param name what messages call the file */
    static ArchiveReader open(Path file, String name) throws InterruptedException {
        ArchiveReader reader;
        try {
            if (!Files.isRegularFile(file)) {
                throw new UserError(Files.exists(file) ? name + " is not a regular file" : "there is no file " + name);
            }
            if (Files.size(file) > ArchiveFormat.MOST_BYTES) {
                throw tooLarge(name);
            }
            reader = new ArchiveReader(name, new ZipFile(file.toFile()));
        } catch (ZipException | EOFException e) {
            throw new UserError(
                    name + " is not a Shakedown archive, or it is damaged or cut short;"
                            + " 'shakedown export --format archive' writes one",
                    e);
        } catch (IOException e) {
            throw new UserError("cannot read " + name + ": " + TextFiles.explain(e), e);
        }
        try {
            reader.readManifest();
            return reader;
        } catch (InterruptedException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Whether the section is whole is known only at its end, so the visitor must be able to undo what it did. */
    void read(ArchiveSection section, RowVisitor visitor) throws InterruptedException {
        List<ArchiveSection.Field> fields = section.fields();
        long[] rows = {0};
        lines(section.fileName(), line -> {
            String place = section.fileName() + ", line " + ++rows[0];
            Map<String, @Nullable Object> row = values(fields, parse(line, place), place);
            ArchiveChecks.problem(section, row).ifPresent(problem -> {
                throw damaged(place + ": " + problem);
            });
            visitor.visit(row, line.length);
        });
        if (rows[0] != manifest.path("rows").path(section.fileName()).asLong(-1)) {
            throw damaged(
                    section.fileName() + " has " + Texts.count(rows[0], "row") + ", and the manifest says otherwise");
        }
        if (section == ArchiveSection.SWEEP && rows[0] != 1) {
            throw damaged("it must hold one sweep");
        }
    }

    UserError damaged(String problem) {
        return new UserError(name + " is damaged: " + problem);
    }

    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readManifest() throws InterruptedException {
        ZipEntry entry = zip.getEntry(ArchiveFormat.MANIFEST);
        if (entry != null && entry.getSize() <= MOST_MANIFEST_BYTES) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            lines(ArchiveFormat.MANIFEST, text::writeBytes);
            manifest = parse(text.toByteArray(), ArchiveFormat.MANIFEST);
        }
        if (!ArchiveFormat.NAME.equals(manifest.path("format").stringValue(null))) {
            throw new UserError(name + " is a ZIP file, but not a Shakedown archive; if it holds one, unpack it first");
        }
        if (!manifest.path("version").isInt()
                || manifest.path("version").intValue() < 1
                || !manifest.path("attempts").isInt()) {
            throw damaged("its manifest lacks the version or the attempts");
        }
        if (manifest.path("version").intValue() > ArchiveFormat.VERSION) {
            throw new UserError(name + " has version " + manifest.path("version") + " of the format, and this Shakedown"
                    + " reads up to " + ArchiveFormat.VERSION + "; upgrade it");
        }
        double unpacked = 0;
        for (ArchiveSection section : ArchiveSection.values()) {
            unpacked += entry(section.fileName()).getSize();
        }
        if (unpacked > ArchiveFormat.MOST_UNPACKED_BYTES) {
            throw tooLarge(name);
        }
    }

    private ZipEntry entry(String file) {
        ZipEntry entry = zip.getEntry(file);
        if (entry == null || entry.getSize() < 0) {
            throw damaged("it has no " + file);
        }
        return entry;
    }

    /** {@link ZipFile} holds an entry to neither its stated size nor its checksum. */
    private void lines(String file, TrialTable.Visitor<byte[]> visitor) throws InterruptedException {
        ZipEntry entry = entry(file);
        CRC32 checksum = new CRC32();
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] chunk = new byte[64 << 10];
        long left = entry.getSize();
        long values = 0;
        try (InputStream in = zip.getInputStream(entry)) {
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                left -= length;
                if (left < 0) {
                    break;
                }
                checksum.update(chunk, 0, length);
                for (int start = 0, end = 0; start < length; start = ++end) {
                    while (end < length && chunk[end] != '\n') {
                        values += chunk[end] == ',' || chunk[end] == '[' || chunk[end] == '{' ? 1 : 0;
                        end++;
                    }
                    requireRoom(line.size() + (end - start), values);
                    line.write(chunk, start, end - start);
                    if (end < length) {
                        visitor.visit(line.toByteArray());
                        line.reset();
                        values = 0;
                    }
                }
            }
        } catch (IOException e) {
            throw damaged(file + " cannot be unpacked");
        }
        if (left != 0 || checksum.getValue() != entry.getCrc()) {
            throw damaged(file + " does not match its size and checksum");
        }
        if (line.size() > 0) {
            visitor.visit(line.toByteArray());
        }
    }

    /** A small file can unpack to a row that would fill the heap, and with it stop the sweeps of a service. */
    private void requireRoom(int bytes, long values) {
        if (bytes > ArchiveFormat.MOST_ROW_BYTES) {
            throw tooLarge(name);
        }
        if ((long) bytes * MEMORY_A_BYTE + values * MEMORY_A_VALUE > HeapUsage.size() / 2) {
            throw new UserError(name + " is too large for this heap, of which one row would take more than half;"
                    + " -Xmx in SHAKEDOWN_JAVA_OPTS gives it more");
        }
    }

    private JsonNode parse(byte[] line, String place) {
        try {
            return ArchiveFormat.MAPPER.readTree(line);
        } catch (JacksonException | NumberFormatException e) {
            throw damaged(place + " is not JSON");
        }
    }

    /** Fields that a later release has added are passed over. */
    private Map<String, @Nullable Object> values(List<ArchiveSection.Field> fields, JsonNode json, String place) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        int attempts = manifest.path("attempts").intValue();
        for (ArchiveSection.Field field : fields) {
            boolean given = json.hasNonNull(field.name());
            Object value = given ? field.kind().read(json.path(field.name()), attempts) : null;
            if (value == null && (given || !field.optional())) {
                throw damaged(place + ": '" + field.name() + "' must be "
                        + field.kind().wanted());
            }
            row.put(field.name(), value);
        }
        return row;
    }

    private static UserError tooLarge(String name) {
        return new UserError(name + " is too large: " + ArchiveFormat.LIMITS);
    }
}
