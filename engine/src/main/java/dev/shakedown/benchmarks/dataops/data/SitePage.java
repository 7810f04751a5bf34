package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;

/** Answers at one path of the stand-in site. It is called on an event loop, and must not block. */
@FunctionalInterface
public interface SitePage {
    PageResponse answer(PageRequest request);

    /** @param headers by their names in lower case */
    record PageRequest(Map<String, String> query, Map<String, String> headers, String body) {}

    @SuppressWarnings("ArrayRecordComponent")
    record PageResponse(int status, String type, byte[] body) {
        public static PageResponse text(int status, String type, String body) {
            return new PageResponse(status, type + "; charset=utf-8", body.getBytes(UTF_8));
        }
    }
}
