package dev.sitewalk.internal.model;

import static org.apache.commons.lang3.StringUtils.substringBefore;

import org.jspecify.annotations.Nullable;

/**
 * Where a link or an image leads. The links of a page that are written alike share one, so that it
 * is resolved and hashed once.
 */
public final class LinkTarget {
  public static final LinkTarget NONE = new LinkTarget("").resolveTo("");

  /** A link's lacks its fragment, so it is empty for a link within the page. */
  public final String written;

  private @Nullable String resolved;

  // What Identity and PartsScan have made of it, if they have met it.
  Identity.@Nullable Link link;
  int sumOfTokens;

  public LinkTarget(String written) {
    this.written = written;
  }

  public LinkTarget resolveTo(String resolved) {
    this.resolved = resolved;
    return this;
  }

  public boolean isResolved() {
    return resolved != null;
  }

  /** What is no HTTP URL stands for itself. */
  public String resolved() {
    return resolved != null ? resolved : written;
  }

  static String withoutParameters(String address) {
    return substringBefore(substringBefore(address, '?'), ';');
  }
}
