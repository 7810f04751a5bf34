package dev.shakedown.engine.suite;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The compressions that can be read without Hadoop, whose codec the library would take for gzip. */
@SuppressWarnings("deprecation") // The library's own factory still returns its older type of decompressor.
final class ParquetCodecs extends CodecFactory {
    ParquetCodecs() {
        super(new PlainParquetConfiguration(), 0);
    }

    @Override
    protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
        return switch (codec) {
            case UNCOMPRESSED, SNAPPY, ZSTD -> super.createDecompressor(codec);
            case GZIP -> new GzipPages();
            default -> throw new RowProblem("is compressed with " + codec + "; save it with Snappy, Zstandard or gzip");
        };
    }

    private static final class GzipPages extends BytesDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            try (InputStream unpacked = new GZIPInputStream(page.toInputStream())) {
                return BytesInput.from(unpacked.readNBytes(size));
            }
        }

        @Override
        public void decompress(ByteBuffer page, int packedSize, ByteBuffer output, int size) throws IOException {
            output.put(decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)
                    .toByteArray());
        }

        @Override
        public void release() {}
    }
}
