package dev.shakedown.engine.store;

import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** What an archive's writer and reader agree on. An archive is a ZIP file of a manifest and each {@link ArchiveSection}. */
public final class ArchiveFormat {
    public static final String ENDING = ".shakedown";
    public static final long MOST_BYTES = 1L << 30;

    static final long MOST_UNPACKED_BYTES = 4L << 30;
    static final int MOST_ROW_BYTES = 256 << 20;
    static final String LIMITS = "an archive may have 1 GiB, 4 GiB unpacked, and 256 MiB in one row";

    static final String MANIFEST = "manifest.json";
    static final String NAME = "shakedown-archive";

    /** It is raised when an earlier release would misread the file. */
    static final int VERSION = 1;

    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MOST_ROW_BYTES)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private ArchiveFormat() {}
}
