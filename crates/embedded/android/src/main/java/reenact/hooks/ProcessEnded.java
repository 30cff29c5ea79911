package reenact.hooks;

/** Unwinds a thread whose process has ended. */
public final class ProcessEnded extends Error {
  private static final long serialVersionUID = 1;

  public ProcessEnded() {
    super(null, null, false, false);
  }
}
