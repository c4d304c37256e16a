package dev.sitewalk.internal.model;

import static org.apache.commons.lang3.StringUtils.substringBefore;

import org.jspecify.annotations.Nullable;

/**
 * Where a link or an image leads. The links of a page that are written alike share one, so that it
 * is resolved and hashed once.
 */
public final class LinkTarget {
  public static final LinkTarget NONE = new LinkTarget("").resolveTo("");

  /** The address in the markup, less a link's fragment. A link within the page has none. */
  public final String written;

  private @Nullable String resolved;

  // Identity and PartsScan keep here what they have computed of it.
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
