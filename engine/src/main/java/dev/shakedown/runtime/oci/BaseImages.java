package dev.shakedown.runtime.oci;

import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.TreeSet;

/** The only images that a contestant's files may name, since a pull would reach whatever host they chose. */
public final class BaseImages {
    private final Map<String, ContainerImage> images;
    private final Map<String, String> setups;

    BaseImages(Map<String, ContainerImage> images, Map<String, String> setups) {
        this.images = Map.copyOf(images);
        this.setups = Map.copyOf(setups);
    }

    /** Docker Hub's images have several spellings. */
    public static String shortName(String name) {
        return name.replaceFirst("^((index\\.)?docker\\.io/)?(library/)?", "");
    }

    public String digest(String name) {
        return get(name).digest();
    }

    /** A script that runs first in each stage that builds on the image, or an empty one. */
    String setup(String name) {
        return setups.getOrDefault(shortName(name), "");
    }

    ContainerImage get(String name) {
        ContainerImage image = images.get(shortName(name));
        if (image == null) {
            throw new SubmissionFailure("the image " + Texts.abridge(name, 100) + " is not among those at hand: "
                    + String.join(", ", new TreeSet<>(images.keySet())));
        }
        return image;
    }
}
