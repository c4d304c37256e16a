package dev.sitewalk.internal.page;

/** A page cannot be read, for a cause that its message gives to the user. */
public final class UnreadablePageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnreadablePageException(String message) {
    super(message);
  }
}
