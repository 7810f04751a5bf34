package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes a SQLite database of one table that fits on one page, which spares the engine a native driver. */
final class SqliteFile {
    private static final int PAGE = 32_768;
    private static final int FILE_HEADER = 100;
    private static final byte TABLE_LEAF = 13;

    private SqliteFile() {}

    /** @param rows of {@code String}, {@code Long} and {@code Double} */
    static byte[] of(String table, String columns, List<List<Object>> rows) {
        ByteBuffer first = ByteBuffer.allocate(PAGE)
                .put("SQLite format 3\0".getBytes(UTF_8))
                .putShort((short) PAGE)
                .put(new byte[] {1, 1, 0, 64, 32, 32}) // A rollback journal, no reserved bytes, the fixed fractions.
                .putInt(24, 1) // The count of changes.
                .putInt(28, 2) // Pages.
                .putInt(40, 1) // The schema's cookie.
                .putInt(44, 4) // The schema's format.
                .putInt(56, 1) // UTF-8.
                .putInt(92, 1); // The change for which the count of pages holds.
        List<Object> schema = List.of("table", table, table, 2L, "CREATE TABLE " + table + " (" + columns + ")");
        return BinaryWriting.join(
                leaf(first.position(FILE_HEADER), List.of(schema)), leaf(ByteBuffer.allocate(PAGE), rows));
    }

    /** Pointers grow from the page's header, and cells from its end. */
    @SuppressWarnings("ByteBufferBackingArray") // Each page is a whole buffer of its own.
    private static byte[] leaf(ByteBuffer page, List<List<Object>> rows) {
        int header = page.position();
        page.position(header + 8);
        int start = PAGE;
        for (int row = 0; row < rows.size(); row++) {
            byte[] record = record(rows.get(row));
            byte[] cell = BinaryWriting.join(varint(record.length), varint(row + 1), record);
            start -= cell.length;
            if (start < page.position() + Short.BYTES) {
                throw new IllegalArgumentException("the rows do not fit on one page");
            }
            page.put(start, cell).putShort((short) start);
        }
        return page.put(header, TABLE_LEAF)
                .putShort(header + 3, (short) rows.size())
                .putShort(header + 5, (short) start)
                .array();
    }

    private static byte[] record(List<Object> values) {
        ByteArrayOutputStream types = new ByteArrayOutputStream();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Object value : values) {
            switch (value) {
                case Long number -> {
                    types.write(4);
                    body.writeBytes(ByteBuffer.allocate(4)
                            .putInt(Math.toIntExact(number))
                            .array());
                }
                case Double number -> {
                    types.write(7);
                    body.writeBytes(ByteBuffer.allocate(8).putDouble(number).array());
                }
                default -> {
                    byte[] text = value.toString().getBytes(UTF_8);
                    types.writeBytes(varint(13 + 2 * text.length));
                    body.writeBytes(text);
                }
            }
        }
        return BinaryWriting.join(varint(types.size() + 1), types.toByteArray(), body.toByteArray());
    }

    /** For numbers below 16,384. */
    private static byte[] varint(int number) {
        return number < 128
                ? new byte[] {(byte) number}
                : new byte[] {(byte) (0x80 | number >> 7), (byte) (number & 0x7f)};
    }
}
