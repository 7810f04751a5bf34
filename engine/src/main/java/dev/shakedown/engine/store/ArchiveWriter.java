package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import tools.jackson.core.JsonGenerator;

/** Writes a sweep as it is at one moment, a few rows at a time. */
final class ArchiveWriter {
    private static final int BULKY_ROWS = 20;
    private static final int SMALL_ROWS = 2_000;

    private final SqlRunner sql;
    private final StoredSweep sweep;
    private final ArchiveMask mask;
    private final Measured packed;
    private final ZipOutputStream zip;
    private long unpacked;

    private static final class Measured extends FilterOutputStream {
        long bytes;

        Measured(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int value) throws IOException {
            bytes++;
            out.write(value);
        }

        @Override
        public void write(byte[] content, int offset, int length) throws IOException {
            bytes += length;
            out.write(content, offset, length);
        }

        /** The stream is the caller's. */
        @Override
        public void close() throws IOException {
            flush();
        }
    }

    /** @param sql a transaction that has run no statement yet */
    ArchiveWriter(SqlRunner sql, StoredSweep sweep, ArchiveMask mask, OutputStream out) {
        this.sql = sql;
        this.sweep = sweep;
        this.mask = mask;
        packed = new Measured(new BufferedOutputStream(out, 64 << 10));
        zip = new ZipOutputStream(packed);
    }

    /** After a failure the file has no directory, so nothing takes it for a whole one. */
    void write() throws IOException, InterruptedException {
        sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        if (sql.rows("SELECT 1 FROM sweep WHERE number = $1", sweep.number()).isEmpty()) {
            throw new UserError("sweep " + sweep.id() + " has been deleted");
        }
        Integer[] attempts = sql.row("""
                SELECT ARRAY(SELECT attempt FROM trial WHERE sweep = $1 UNION SELECT attempt FROM trial_body WHERE sweep = $1
                    UNION SELECT attempt FROM call WHERE sweep = $1 ORDER BY 1)""", sweep.number()).getArrayOfIntegers(0);
        Map<String, Long> rows = new TreeMap<>();
        for (ArchiveSection section : ArchiveSection.values()) {
            rows.put(section.fileName(), write(section, attempts));
        }
        begin(ArchiveFormat.MANIFEST);
        line(Json.writeSorted(Map.of(
                        "format",
                        ArchiveFormat.NAME,
                        "version",
                        ArchiveFormat.VERSION,
                        "attempts",
                        attempts.length,
                        "rows",
                        rows))
                .getBytes(UTF_8));
        zip.close();
    }

    private long write(ArchiveSection section, Integer[] attempts) throws IOException, InterruptedException {
        String cursor = "archived_" + Texts.label(section);
        String fetch = "FETCH " + (section.isBulky() ? BULKY_ROWS : SMALL_ROWS) + " FROM " + cursor;
        List<ArchiveSection.Field> fields = section.fields();
        sql.run("DECLARE " + cursor + " NO SCROLL CURSOR FOR " + section.select(), sweep.number(), attempts);
        begin(section.fileName());
        long rows = 0;
        for (List<Row> page = sql.rows(fetch); !page.isEmpty(); page = sql.rows(fetch)) {
            for (Row row : page) {
                line(json(fields, row));
                rows++;
            }
        }
        return rows;
    }

    private byte[] json(List<ArchiveSection.Field> fields, Row row) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = ArchiveFormat.MAPPER.createGenerator(bytes)) {
            json.writeStartObject();
            for (int column = 0; column < fields.size(); column++) {
                Object value = row.getValue(column);
                if (value != null) {
                    json.writeName(fields.get(column).name());
                    fields.get(column).kind().write(json, value, mask);
                }
            }
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }

    private void begin(String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(sweep.createdAt().atOffset(ZoneOffset.UTC).toLocalDateTime());
        zip.putNextEntry(entry);
    }

    private void line(byte[] json) throws IOException {
        zip.write(json);
        zip.write('\n');
        unpacked += json.length + 1L;
        if (json.length > ArchiveFormat.MOST_ROW_BYTES
                || unpacked > ArchiveFormat.MOST_UNPACKED_BYTES
                || packed.bytes > ArchiveFormat.MOST_BYTES) {
            throw new UserError("sweep " + sweep.id() + " is too large: " + ArchiveFormat.LIMITS
                    + "; 'shakedown backup' has no limit");
        }
    }
}
