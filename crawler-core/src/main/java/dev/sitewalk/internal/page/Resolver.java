package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.url.CacheBusters;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one page's hrefs into URLs to crawl. */
final class Resolver {
  private static final Pattern NON_ASCII = Pattern.compile("[^\\x00-\\x7F]+");

  private final Site site;
  private final PageUrl page;
  private final PageUrl base;

  /** Where a link with nothing but a fragment leads. */
  private final PageUrl self;

  private final Charset charset;
  private final String origin;
  private final String directory;
  private final UnaryOperator<PageUrl> withoutIds;
  private final ResolvedLinks resolved;

  /** {@code folder} is the address that relative links start from, if that is not the page's. */
  Resolver(
      Site site,
      PageUrl page,
      @Nullable String baseHref,
      @Nullable String folder,
      Charset charset,
      ResolvedLinks resolved,
      UnaryOperator<PageUrl> withoutIds) {
    this.withoutIds = withoutIds;
    this.resolved = resolved;

    this.site = site;
    this.page = page;
    PageUrl own = requireNonNullElse(folder == null ? null : page.resolve(folder), page);
    this.base = requireNonNullElse(baseHref == null ? null : own.resolve(baseHref), own);
    this.self = baseHref == null ? page : base;
    this.origin = base.origin();
    this.directory = origin + base.directory();
    this.charset = charset;
  }

  PageUrl base() {
    return base;
  }

  /** Returns null if the href is no HTTP URL. */
  @Nullable PageUrl link(String href) {
    String encoded = encodeQuery(href);
    // One that begins with a query or a space may depend on all of the page's address.
    PageUrl url =
        encoded.isEmpty()
                || encoded.charAt(0) == '?'
                || encoded.charAt(0) <= ' '
                || encoded.charAt(0) == '#'
            ? adopt(encoded)
            : resolved.get(
                encoded.startsWith("/")
                        || encoded.startsWith("https://")
                        || encoded.startsWith("http://")
                    ? origin
                    : directory,
                encoded,
                this::adopt);
    return url != null && site.contains(url) ? withoutIds.apply(url) : url;
  }

  private @Nullable PageUrl adopt(String href) {
    PageUrl url = href.isEmpty() ? self : base.resolve(href);
    // Cloudflare puts links of its own into pages, as for a mail address that it hides.
    return url == null || url.path().startsWith("/cdn-cgi/") ? null : site.adopt(url);
  }

  /**
   * Resolves an image's or a video's address, whose parameters all matter. Returns empty text if it
   * is no HTTP URL.
   */
  String asset(String href) {
    return href.isBlank() ? "" : Objects.toString(base.resolve(encodeQuery(href)), "");
  }

  /** Resolves an image's address, less what differs from load to load. */
  String image(String source) {
    PageUrl url = source.indexOf('=') < 0 ? null : link(source);
    return CacheBusters.urlWithout(url == null ? asset(source) : url.toString());
  }

  boolean isSelf(PageUrl url) {
    return url.equals(page);
  }

  /** Browsers encode a link's path in UTF-8, but its query in the page's own charset. */
  private String encodeQuery(String href) {
    int query = href.indexOf('?');
    if (query < 0 || charset.name().startsWith("UTF") || !charset.canEncode()) {
      return href;
    }
    return href.substring(0, query)
        + NON_ASCII
            .matcher(href.substring(query))
            .replaceAll(
                run -> HexFormat.of().withPrefix("%").formatHex(run.group().getBytes(charset)));
  }
}
