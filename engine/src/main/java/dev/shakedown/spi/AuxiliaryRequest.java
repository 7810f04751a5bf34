package dev.shakedown.spi;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A call that uses a {@link ModelCapability}, outside the conversation. It travels as a {@link ModelRequest} and is answered in
 * text, so it is metered, journalled and replayed like any other.
 */
public sealed interface AuxiliaryRequest {
    ModelCapability capability();

    /** What the transcript shows of it. */
    Message message();

    record DescribeImage(MessagePart.Image image, String question) implements AuxiliaryRequest {
        @Override
        public ModelCapability capability() {
            return ModelCapability.VISION;
        }

        @Override
        public Message message() {
            return new Message(Message.Speaker.USER, List.of(new MessagePart.Text(question), image));
        }
    }

    /** Its reply has a line for each text: the vector's 32-bit floats, in Base64. */
    record Embed(List<String> texts) implements AuxiliaryRequest {
        public Embed {
            texts = List.copyOf(texts);
        }

        @Override
        public ModelCapability capability() {
            return ModelCapability.EMBEDDINGS;
        }

        @Override
        public Message message() {
            return Message.user("[texts to embed: " + texts.size() + "]");
        }

        public static String encode(List<float[]> vectors) {
            return vectors.stream()
                    .map(vector -> {
                        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
                        bytes.asFloatBuffer().put(vector);
                        return Base64.getEncoder().encodeToString(bytes.array());
                    })
                    .collect(Collectors.joining("\n"));
        }

        public static List<float[]> decode(String reply) {
            return reply.lines()
                    .map(line -> {
                        byte[] bytes = Base64.getDecoder().decode(line);
                        float[] vector = new float[bytes.length / Float.BYTES];
                        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
                        return vector;
                    })
                    .toList();
        }
    }

    /** @param format the usual extension of such a file, as {@code mp3} */
    record Transcribe(String format, String base64) implements AuxiliaryRequest {
        @Override
        public ModelCapability capability() {
            return ModelCapability.TRANSCRIPTION;
        }

        @Override
        public Message message() {
            return Message.user("[" + format + " audio to transcribe]");
        }
    }
}
