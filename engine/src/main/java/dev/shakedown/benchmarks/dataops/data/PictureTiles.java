package dev.shakedown.benchmarks.dataops.data;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;

/** Describes what a picture shows in a way that does not depend on its size. */
public final class PictureTiles {
    private static final int ACROSS = 8;

    private PictureTiles() {}

    /**
     * The mean red, green, blue and opacity of each of 8 by 8 tiles, row by row, from 0 to 255. A tile's rim is left out,
     * since scaling blends it with its neighbours.
     */
    public static List<Long> of(BufferedImage image) {
        List<Long> means = new ArrayList<>();
        for (int tile = 0; tile < ACROSS * ACROSS; tile++) {
            int left = edge(image.getWidth(), tile % ACROSS, 1);
            int top = edge(image.getHeight(), tile / ACROSS, 1);
            int width = Math.max(1, edge(image.getWidth(), tile % ACROSS, 4) - left);
            int height = Math.max(1, edge(image.getHeight(), tile / ACROSS, 4) - top);
            int[] pixels = image.getRGB(left, top, width, height, null, 0, width);
            for (int shift : List.of(16, 8, 0, 24)) {
                long sum = 0;
                for (int pixel : pixels) {
                    sum += pixel >>> shift & 0xff;
                }
                means.add(sum / pixels.length);
            }
        }
        return means;
    }

    /** The pixel that lies so many fifths into a tile. */
    private static int edge(int length, int tile, int fifths) {
        return (int) Math.min(length - 1, Math.round(length * (tile + fifths / 5.0) / ACROSS));
    }
}
