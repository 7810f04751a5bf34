/** Guests in containers, through Docker's API, which podman serves too. */
@NullMarked
package dev.shakedown.runtime.oci;

import org.jspecify.annotations.NullMarked;
