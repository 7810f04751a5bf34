/** The client for Incus and LXD: hosts, projects, instances and images. */
@NullMarked
package dev.shakedown.runtime.incus;

import org.jspecify.annotations.NullMarked;
