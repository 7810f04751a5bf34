package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The SQL that {@code pg_dump} wrote of our schema, plain or in gzip, whose checksum shows any damage. */
record DumpFile(Path path) {
    private static final String START = "-- PostgreSQL database dump";
    private static final String END = START + " complete";
    private static final String SCHEMA = "CREATE SCHEMA " + DatabaseSchema.NAME + ";";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final int HEAD = 200;

    /** Whether it begins as a dump does, whole or not. */
    boolean resemblesOne() {
        try (InputStream stream = open()) {
            return new String(stream.readNBytes(HEAD), ISO_8859_1).contains(START);
        } catch (IOException e) {
            return false;
        }
    }

    /** @throws IOException with the reason, unless it is a whole dump of our schema */
    void verify() throws IOException {
        copyTo(Writer.nullWriter());
    }

    /**
     * Writes the statements that fill an empty schema, a byte to a character.
     *
     * @throws IOException like {@link #verify}, but only once some have been written
     */
    void copyTo(Writer out) throws IOException {
        boolean ours = false;
        boolean whole = false;
        boolean inRows = false;
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(), ISO_8859_1))) {
            if (!resemblesOne()) {
                throw new IOException(Files.size(path) == 0 ? "it is empty" : "it is not a backup, or it is damaged");
            }
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (inRows) {
                    inRows = !line.equals("\\.");
                } else if (line.startsWith("\\connect") || line.equals("COMMIT;")) {
                    throw new IOException("it holds more than the schema '" + DatabaseSchema.NAME + "'");
                } else if (line.equals(SCHEMA)) {
                    ours = true;
                    continue;
                } else if (line.startsWith("SET transaction_timeout") || line.startsWith(BYTE_ORDER_MARK)) {
                    // A server before Postgres 17 lacks that setting.
                    continue;
                } else {
                    inRows = line.startsWith("COPY ");
                    whole |= line.equals(END);
                }
                out.write(line);
                out.write('\n');
            }
        } catch (EOFException e) {
            throw new IOException("it is cut short", e);
        } catch (ZipException e) {
            throw new IOException("it is damaged (" + e.getMessage() + ")", e);
        }
        if (!whole || !ours) {
            throw new IOException(whole ? "it is a dump of something other than Shakedown" : "it is cut short");
        }
    }

    private InputStream open() throws IOException {
        InputStream stream = new BufferedInputStream(Files.newInputStream(path));
        try {
            stream.mark(2);
            boolean zipped = (stream.read() | stream.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            stream.reset();
            return zipped ? new GZIPInputStream(stream) : stream;
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }
}
