/** The evaluation datasets of the DevOps AI Toolkit (dot-ai): writes them, reads them, and marks their failures. */
@NullMarked
package dev.shakedown.results.dotai;

import org.jspecify.annotations.NullMarked;
