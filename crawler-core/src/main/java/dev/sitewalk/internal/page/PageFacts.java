package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.PageDigest;
import dev.sitewalk.result.Synopsis;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a page's body says, apart from its links.
 *
 * @param directives what its robots meta tags forbid
 * @param unusableCanonical a canonical that search engines ignore, and why
 * @param canonicalTwin the origin that its canonical names, if that is a twin of the one being
 *     listed
 * @param canonicalOutsideHead whether it has a canonical where search engines ignore it
 * @param mostlyScript whether it has scripts and hardly any text
 * @param passwordField whether its content asks for a password
 * @param endTag whether its markup is closed, as a body that was cut short is not
 * @param awaitsScript whether its markup has a place for a script to fill, or too little to be even
 *     a message
 * @param fragmentRoutes whether its links name routes in their fragments, as {@code #/about} does
 */
public record PageFacts(
    @Nullable String title,
    Directives directives,
    Fingerprint fingerprint,
    @Nullable String unusableCanonical,
    @Nullable String canonicalTwin,
    boolean canonicalOutsideHead,
    boolean mostlyScript,
    Extras extras,
    boolean passwordField,
    boolean endTag,
    Synopsis synopsis,
    boolean awaitsScript,
    PageDigest digest,
    boolean hasScript,
    boolean fragmentRoutes) {
  private static final Pattern STATUS_404 = Pattern.compile("(?<!\\d)404(?!\\d)");

  public boolean says404() {
    return STATUS_404.matcher(headline()).find();
  }

  /** Returns its title and its first heading. */
  public String headline() {
    return requireNonNullElse(title, "") + " " + synopsis.heading();
  }

  /** Returns whether its content is only a place for a script to fill, whatever menu it has. */
  public boolean isUnfilled() {
    return mostlyScript && awaitsScript;
  }

  public PageFacts with(Directives directives) {
    return new PageFacts(
        title,
        directives,
        fingerprint,
        unusableCanonical,
        canonicalTwin,
        canonicalOutsideHead,
        mostlyScript,
        extras,
        passwordField,
        endTag,
        synopsis,
        awaitsScript,
        digest,
        hasScript,
        fragmentRoutes);
  }

  /** Returns the facts of a document whose body is not read. */
  public static PageFacts opaque(Fingerprint fingerprint) {
    return new PageFacts(
        null,
        Directives.NONE,
        fingerprint,
        null,
        null,
        false,
        false,
        Extras.NONE,
        false,
        false,
        Synopsis.NONE,
        false,
        PageDigest.NONE,
        false,
        false);
  }
}
