package dev.shakedown.runtime.oci;

/** A contestant's Dockerfile or Compose file was refused, did not build or did not start. */
public final class SubmissionFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SubmissionFailure(String reason) {
        super(reason);
    }
}
