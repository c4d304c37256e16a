package dev.sitewalk.internal.page;

/** How a page refers to another. */
public enum LinkKind {
  FOLLOW(0),
  NOFOLLOW(1),
  /** Its text says that it ends the login. */
  SIGN_OUT(2),
  /** A {@code Location} header or an instant meta refresh. */
  REDIRECT(3),
  CANONICAL(4),
  /** Links from headers are kept apart because a 304 can replace them. */
  HEADER_CANONICAL(5),
  HEADER_FOLLOW(6),
  /** A link that stands only outside the page's content: in a menu, a sidebar or a footer. */
  NAVIGATION(7),
  /** An hreflang alternate. */
  ALTERNATE(8),
  HEADER_ALTERNATE(9);

  private static final LinkKind[] BY_CODE = values();

  private final int code;

  LinkKind(int code) {
    this.code = code;
  }

  /** Returns the four bits under which the kind is stored. */
  public int code() {
    return code;
  }

  public static LinkKind ofCode(int code) {
    return BY_CODE[code];
  }

  public boolean isCanonical() {
    return this == CANONICAL || this == HEADER_CANONICAL;
  }

  /** Returns whether following it costs no click. */
  public boolean costsNoClick() {
    return this == REDIRECT || isCanonical();
  }

  public boolean isFromHeader() {
    return this == HEADER_CANONICAL || this == HEADER_FOLLOW || this == HEADER_ALTERNATE;
  }

  public boolean isAlternate() {
    return this == ALTERNATE || this == HEADER_ALTERNATE;
  }
}
