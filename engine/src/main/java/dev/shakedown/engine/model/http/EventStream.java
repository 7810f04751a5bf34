package dev.shakedown.engine.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Frames server-sent events. It works on bytes, so no character inside JSON can be taken for a line's end. */
final class EventStream {
    private static final byte[] DATA = "data:".getBytes(UTF_8);
    /** Older llama.cpp servers send a failure under this field, in place of data. */
    private static final byte[] ERROR = "error:".getBytes(UTF_8);

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final EventSink sink;
    /** The data of the current event, and after it the current line. */
    private byte[] bytes = new byte[512];

    private int lineStart;
    private int end;
    private boolean firstLine = true;
    private boolean afterReturn;
    private long output;

    EventStream(EventSink sink) {
        this.sink = sink;
    }

    /** How many characters all events so far have added to the reply. */
    long output() {
        return output;
    }

    /** The size of the unfinished event. */
    int pending() {
        return end;
    }

    void feed(byte[] chunk) {
        int from = 0;
        for (int at = 0; at < chunk.length; at++) {
            byte next = chunk[at];
            if (next == '\n' || next == '\r') {
                append(chunk, from, at);
                from = at + 1;
                if (!(next == '\n' && afterReturn)) {
                    endLine();
                }
            }
            afterReturn = next == '\r';
        }
        append(chunk, from, chunk.length);
    }

    /** Some servers end the body without the blank line that ends its last event. */
    void close() {
        endLine();
        dispatch();
    }

    private void endLine() {
        if (firstLine && startsWith(BYTE_ORDER_MARK)) {
            end -= BYTE_ORDER_MARK.length;
            System.arraycopy(bytes, BYTE_ORDER_MARK.length, bytes, 0, end);
        }
        firstLine = false;
        if (end == lineStart) {
            dispatch();
        } else if (startsWith(DATA)) {
            int from = lineStart + DATA.length;
            from += from < end && bytes[from] == ' ' ? 1 : 0;
            System.arraycopy(bytes, from, bytes, lineStart, end - from);
            end -= from - lineStart;
            bytes[end++] = '\n';
        } else if (startsWith(ERROR)) {
            int from = lineStart + ERROR.length;
            byte[] wrapped = ("{\"error\":" + new String(bytes, from, end - from, UTF_8) + "}\n").getBytes(UTF_8);
            end = 0;
            append(wrapped, 0, wrapped.length);
        } else {
            end = lineStart;
        }
        lineStart = end;
    }

    private void dispatch() {
        if (end > 1 && !sink.finished()) {
            output += sink.event(bytes, end - 1);
        }
        lineStart = 0;
        end = 0;
    }

    private boolean startsWith(byte[] field) {
        return end - lineStart >= field.length
                && Arrays.equals(bytes, lineStart, lineStart + field.length, field, 0, field.length);
    }

    private void append(byte[] source, int from, int to) {
        int length = to - from;
        if (end + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end + length, bytes.length * 2));
        }
        System.arraycopy(source, from, bytes, end, length);
        end += length;
    }
}
