package dev.shakedown.engine.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.FieldNames;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads a Parquet file. A row's number stands for its line. */
final class ParquetRows {
    private static final long MOST_BYTES = (long) FileCollector.MOST_MEBIBYTES << 20;

    /** What a value counts for beside its text, so that countless empty ones pass the limit too. */
    private static final int VALUE_BYTES = 4;

    private long bytes;

    private ParquetRows() {}

    static void read(byte[] content, QuestionRows rows) {
        try (ParquetFileReader reader = ParquetFileReader.open(
                new InMemoryFile(content),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new ParquetCodecs())
                        .build())) {
            requireRoom(reader.getRowGroups().stream()
                    .mapToLong(BlockMetaData::getTotalByteSize)
                    .sum());
            new ParquetRows().readGroups(reader, rows);
        } catch (RowProblem problem) {
            problem.report(rows, 0);
        } catch (IOException | RuntimeException e) {
            rows.problem(
                    0,
                    new String(content, 0, Math.min(content.length, 40), UTF_8).startsWith("version https://git-lfs")
                            ? "is a pointer of Git LFS; fetch the file itself with 'git lfs pull'"
                            : "cannot be read as Parquet: " + Texts.abridge(String.valueOf(e.getMessage()), 200));
        }
    }

    private void readGroups(ParquetFileReader reader, QuestionRows rows) throws IOException {
        MessageType schema = reader.getFileMetaData().getSchema();
        int number = 0;
        for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
            RecordReader<Group> records =
                    new ColumnIOFactory().getColumnIO(schema).getRecordReader(pages, new GroupRecordConverter(schema));
            for (long left = pages.getRowCount(); left > 0; left--) {
                rows.add(++number, fields(records.read(), FieldNames::fold));
            }
        }
    }

    private Map<String, Object> fields(Group group, UnaryOperator<String> naming) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            fields.put(naming.apply(group.getType().getFieldName(field)), field(group, field));
        }
        return fields;
    }

    private Object field(Group group, int field) {
        List<Object> values = IntStream.range(0, group.getFieldRepetitionCount(field))
                .mapToObj(index -> value(group, field, index))
                .toList();
        requireRoom(bytes += VALUE_BYTES * (1L + values.size()));
        if (group.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
            return values;
        }
        return values.isEmpty() ? "" : values.getFirst();
    }

    private Object value(Group parent, int field, int index) {
        Type type = parent.getType().getType(field);
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (type.isPrimitive()) {
            boolean plain = switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case BINARY ->
                    LogicalTypeAnnotation.stringType().equals(meaning)
                            || LogicalTypeAnnotation.jsonType().equals(meaning);
                case INT32, INT64 ->
                    meaning == null || meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation;
                case BOOLEAN, FLOAT, DOUBLE -> true;
                default -> false;
            };
            if (!plain) {
                return QuestionFields.UNREADABLE;
            }
            String text = parent.getValueToString(field, index);
            requireRoom(bytes += text.length());
            return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case FLOAT, DOUBLE -> decimal(text);
                default -> text;
            };
        }
        Group group = parent.getGroup(field, index);
        // A list is a group around a repeated group around each item.
        GroupType shape = group.getType();
        boolean wrapper = LogicalTypeAnnotation.listType().equals(meaning)
                || (LogicalTypeAnnotation.listType().equals(parent.getType().getLogicalTypeAnnotation())
                        && shape.getFieldCount() == 1);
        return wrapper ? field(group, 0) : fields(group, UnaryOperator.identity());
    }

    /** pandas keeps whole numbers as 3.0 in a column with a gap, and the gap as NaN. */
    private static String decimal(String text) {
        if (text.endsWith("Infinity")) {
            return text;
        }
        return text.equals("NaN")
                ? ""
                : new BigDecimal(text).stripTrailingZeros().toPlainString();
    }

    private static void requireRoom(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new RowProblem(
                    "holds more than " + FileCollector.MOST_MEBIBYTES + " MiB once it is unpacked; split it");
        }
    }

    private static final class InMemoryFile implements InputFile {
        private final byte[] content;

        InMemoryFile(byte[] content) {
            this.content = content;
        }

        @Override
        public long getLength() {
            return content.length;
        }

        @Override
        public SeekableInputStream newStream() {
            SeekableInMemoryByteChannel channel = new SeekableInMemoryByteChannel(content);
            return new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
                @Override
                public long getPos() throws IOException {
                    return channel.position();
                }

                @Override
                public void seek(long position) throws IOException {
                    channel.position(position);
                }
            };
        }

        /** The library's messages begin with it. */
        @Override
        public String toString() {
            return "it";
        }
    }
}
