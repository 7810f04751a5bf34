package dev.shakedown.benchmarks.dataops.data;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Images and sound, put together from parts in the jar, so that no font or speech engine is needed. */
final class MediaDatasets {
    private static final int DIGITS_LEFT = 60;
    private static final int DIGITS_TOP = 280;

    private MediaDatasets() {}

    static void card(DatasetBuilder builder) {
        String number = builder.option("number");
        if (!number.matches("[0-9]{16}")) {
            throw DatasetBuilder.broken("a card's number has 16 digits, which '" + number + "' has not");
        }
        BufferedImage blank = image("card.png");
        BufferedImage digits = image("digits.png");
        BufferedImage card = new BufferedImage(blank.getWidth(), blank.getHeight(), BufferedImage.TYPE_INT_RGB);
        paste(blank, card, 0, 0);
        int width = digits.getWidth() / 10;
        for (int place = 0; place < number.length(); place++) {
            BufferedImage digit =
                    digits.getSubimage(width * (number.charAt(place) - '0'), 0, width, digits.getHeight());
            paste(digit, card, DIGITS_LEFT + width * (place + place / 4), DIGITS_TOP);
        }
        builder.write(builder.path(), png(card), DatasetBuilder.TODAY);
    }

    /** Each quarter has its own colour in its middle and the opposite one around that, so that even a centred crop is told from a resize. */
    static void picture(DatasetBuilder builder) {
        List<Integer> colours = Stream.generate(() -> builder.choices().between(0, 0xffffff))
                .distinct()
                .limit(4)
                .toList();
        BufferedImage picture = new BufferedImage(640, 480, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                int colour = colours.get(2 * (2 * y / picture.getHeight()) + 2 * x / picture.getWidth());
                boolean middle = inMiddleOfHalf(x, picture.getWidth()) && inMiddleOfHalf(y, picture.getHeight());
                picture.setRGB(x, y, middle ? colour : ~colour);
            }
        }
        builder.write(builder.path(), png(picture), DatasetBuilder.TODAY);
        builder.fact("tiles", PictureTiles.of(picture));
        builder.fact(
                "colours",
                colours.stream()
                        .map(colour -> HexFormat.of().toHexDigits(colour).substring(2))
                        .toList());
    }

    private static boolean inMiddleOfHalf(int place, int length) {
        int eighth = 8 * place / length % 4;
        return eighth == 1 || eighth == 2;
    }

    /** The clips' frames borrow no bits from one another, so clips laid end to end are one MP3 file. */
    static void speech(DatasetBuilder builder) {
        ByteArrayOutputStream sound = new ByteArrayOutputStream();
        for (String word : builder.option("words").strip().split("\\s+", -1)) {
            if (!word.matches("[a-z]+") || MediaDatasets.class.getResource("speech/" + word + ".mp3") == null) {
                throw DatasetBuilder.broken("there is no recording of the word '" + word + "'");
            }
            sound.writeBytes(resource("speech/" + word + ".mp3"));
        }
        builder.write(builder.path(), sound.toByteArray(), DatasetBuilder.TODAY);
    }

    private static void paste(BufferedImage part, BufferedImage whole, int left, int top) {
        int width = part.getWidth();
        int height = part.getHeight();
        whole.setRGB(left, top, width, height, part.getRGB(0, 0, width, height, null, 0, width), 0, width);
    }

    private static BufferedImage image(String name) {
        try {
            return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(resource(name))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] png(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] resource(String name) {
        try (InputStream stream = requireNonNull(MediaDatasets.class.getResourceAsStream(name), name)) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
