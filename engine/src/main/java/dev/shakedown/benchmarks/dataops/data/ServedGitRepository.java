package dev.shakedown.benchmarks.dataops.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A repository of one commit, served for cloning over git's smart HTTP protocol, version 0. */
final class ServedGitRepository {
    private static final String FLUSH = "0000";
    private static final String AUTHOR =
            "Alfa Example <alfa@example.com> " + DatasetBuilder.TODAY.getEpochSecond() + " +0000";

    /** As a pack numbers them, from 1. */
    private static final List<String> TYPES = List.of("commit", "tree", "blob");

    private final ByteArrayOutputStream objects = new ByteArrayOutputStream();
    private int count;

    private ServedGitRepository() {}

    static void serve(DatasetBuilder builder) {
        ServedGitRepository repository = new ServedGitRepository();
        byte[] readme = repository.add("blob", bytes(builder.option("readme")));
        byte[] tree = repository.add("tree", BinaryWriting.join(bytes("100644 README.md\0"), readme));
        String commit = HexFormat.of()
                .formatHex(repository.add(
                        "commit",
                        bytes("tree " + HexFormat.of().formatHex(tree) + "\nauthor " + AUTHOR + "\ncommitter " + AUTHOR
                                + "\n\nStart the project\n")));
        byte[] pack = repository.pack();
        byte[] references = bytes(packet("# service=git-upload-pack\n")
                + FLUSH
                + packet(commit + " HEAD\0shallow symref=HEAD:refs/heads/main\n")
                + packet(commit + " refs/heads/main\n")
                + FLUSH);
        builder.serve(
                builder.path() + "/info/refs",
                request -> "git-upload-pack".equals(request.query().get("service"))
                        ? new SitePage.PageResponse(200, "application/x-git-upload-pack-advertisement", references)
                        : SitePage.PageResponse.text(403, "text/plain", "This repository can only be cloned.\n"));
        builder.serve(builder.path() + "/git-upload-pack", request -> {
            // One commit is the whole history at any depth, so the list of cut-off commits is empty.
            byte[] cutOff = bytes(request.body().contains("deepen ") ? FLUSH : "");
            return new SitePage.PageResponse(
                    200,
                    "application/x-git-upload-pack-result",
                    request.body().contains("done")
                            ? BinaryWriting.join(cutOff, bytes(packet("NAK\n")), pack)
                            : cutOff);
        });
    }

    /** Gives the object's name. */
    private byte[] add(String type, byte[] content) {
        int next = (TYPES.indexOf(type) + 1) << 4 | (content.length & 0x0f);
        for (int rest = content.length >> 4; rest > 0; rest >>= 7) {
            objects.write(next | 0x80);
            next = rest & 0x7f;
        }
        objects.write(next);
        objects.writeBytes(BinaryWriting.deflate(content));
        count++;
        return sha1(BinaryWriting.join(bytes(type + " " + content.length + "\0"), content));
    }

    private byte[] pack() {
        byte[] pack = BinaryWriting.join(
                ByteBuffer.allocate(12)
                        .put(bytes("PACK"))
                        .putInt(2)
                        .putInt(count)
                        .array(),
                objects.toByteArray());
        return BinaryWriting.join(pack, sha1(pack));
    }

    private static String packet(String line) {
        return HexFormat.of().toHexDigits((short) (line.length() + 4)) + line;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] sha1(byte[] content) {
        try {
            return MessageDigest.getInstance("SHA-1").digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-1", e);
        }
    }
}
