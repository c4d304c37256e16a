package dev.sitewalk.internal.url;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.sitemap.SitemapOptions;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of the web being crawled, under all the names that links use for it. */
public final class Site {
  private static final Pattern INDEX_FILE =
      Pattern.compile("(?i)/(index|default)\\.(x?html?|shtml|php|aspx?|jsp|cfm|cgi)$");

  private static final Pattern ENDING_OF_A_FILE = Pattern.compile("(/index\\.x?html?|\\.html|/)$");

  private final PageUrl root;
  private final String rootOrigin;
  private final String publicOrigin;

  private final @Nullable PageUrl publicRoot;

  private final ParameterFilter parameters;

  /**
   * Describes a site.
   *
   * @param root the directory at or below which its pages lie
   * @param publicUrl where it is published, if not where it is crawled; with no path, only the
   *     origin differs
   */
  public Site(PageUrl root, @Nullable String publicUrl, ParameterFilter parameters) {
    this.root = root;
    this.rootOrigin = root.origin() + "/";

    this.parameters = parameters;
    if (publicUrl == null) {
      this.publicRoot = null;
    } else {
      PageUrl given = PageUrl.ofNormalised(publicUrl);
      String path = given.path().equals("/") ? root.path() : asDirectory(given.path());
      this.publicRoot = PageUrl.ofNormalised(given.origin() + path);
    }
    this.publicOrigin = publicRoot().origin() + "/";
  }

  /** Turns {@code /docs} and {@code /docs/index.html} into {@code /docs/}. */
  public static String asDirectory(String path) {
    String folder = withoutIndexFile(path);
    return folder.endsWith("/") ? folder : folder + "/";
  }

  private static String withoutIndexFile(String path) {
    int slash = path.lastIndexOf('/');
    return path.indexOf('.', slash) >= 0
            && INDEX_FILE.matcher(path).region(slash, path.length()).matches()
        ? path.substring(0, slash + 1)
        : path;
  }

  /**
   * Returns where the sitemap is served from by default. No file can lie below a script, as in
   * {@code /index.php/}.
   */
  public String sitemapFolder() {
    return publicRoot().origin()
        + publicRoot().path().replaceFirst("/[^/]+\\.(?:php|cgi|aspx?|jsp)/.*", "/");
  }

  /** Returns where a sitemap is served from, be that the default or the user's choice. */
  public String sitemapFolder(SitemapOptions sitemap) {
    return requireNonNullElse(sitemap.servedFrom(), sitemapFolder());
  }

  public ParameterFilter parameters() {
    return parameters;
  }

  public PageUrl root() {
    return root;
  }

  /** Returns the address of {@link #root} as the sitemap states it. */
  public PageUrl publicRoot() {
    return publicRoot == null ? root : publicRoot;
  }

  public boolean contains(PageUrl url) {
    return url.toString().startsWith(root.toString());
  }

  /**
   * Like {@link #contains}, for an address that a person wrote: the root may lack its final slash.
   */
  public boolean covers(PageUrl typed) {
    return contains(typed) || root.toString().equals(typed + "/");
  }

  /**
   * Returns the URL to crawl for a link: a twin's address becomes ours, and tracking parameters go.
   */
  public PageUrl adopt(PageUrl link) {
    return ownAddress(parameters.apply(link));
  }

  /** Returns the page of this site that a sitemap's entry names, or null. */
  public @Nullable PageUrl pageOfEntry(String entry) {
    PageUrl url = entry.matches("(?is)(https?:)?/.*") ? publicRoot().resolve(entry) : null;
    PageUrl page = url == null ? null : adopt(url);
    return page != null && contains(page) ? page : null;
  }

  /** Turns a twin's address into the crawled site's, and leaves any other as it is. */
  public PageUrl ownAddress(PageUrl url) {
    if (contains(url)) {
      return url;
    }
    if (publicRoot != null
        && SameSite.twins(url, publicRoot)
        && url.path().startsWith(publicRoot.path())) {
      return PageUrl.ofNormalised(root + url.pathAndQuery().substring(publicRoot.path().length()));
    }
    boolean twin = !url.toString().startsWith(rootOrigin) && SameSite.twins(url, root);
    return twin ? PageUrl.ofNormalised(root.origin() + url.pathAndQuery()) : url;
  }

  /**
   * Returns the crawled URL that is published under an address: {@link #publicAddress} in reverse.
   */
  public PageUrl crawledAddress(PageUrl url) {
    String root = publicRoot().toString();
    return url.toString().startsWith(root)
        ? PageUrl.ofNormalised(this.root + url.toString().substring(root.length()))
        : ownAddress(url);
  }

  /** Returns the address under which a crawled URL is published. */
  public String publicAddress(PageUrl url) {
    if (publicRoot == null || !url.toString().startsWith(rootOrigin)) {
      return url.toString();
    }
    return contains(url)
        ? publicRoot + url.toString().substring(root.toString().length())
        : publicRoot.origin() + url.pathAndQuery();
  }

  /** Returns this site's URL for one of another copy of the site. */
  public PageUrl counterpartOf(PageUrl url, Site copy) {
    return copy.contains(url)
        ? PageUrl.ofNormalised(root + url.toString().substring(copy.root.toString().length()))
        : ownAddress(url);
  }

  /** Returns an address without its origin, if that is the crawled or the public one. */
  public String withoutOrigin(String address) {
    String origin = address.startsWith(rootOrigin) ? rootOrigin : publicOrigin;
    if (address.startsWith(origin)) {
      return address.substring(origin.length() - 1);
    }
    return isOrigin(address, rootOrigin) || isOrigin(address, publicOrigin) ? "/" : address;
  }

  private static boolean isOrigin(String address, String withSlash) {
    return address.length() == withSlash.length() - 1 && withSlash.startsWith(address);
  }

  /** Returns the first folder of a page's path below the root, or "/" for a page outside any. */
  public String section(PageUrl url) {
    String path = url.path();
    int start = root.path().length();
    int slash = contains(url) ? path.indexOf('/', start) : -1;
    return slash < 0 ? "/" : path.substring(start - 1, slash + 1);
  }

  /**
   * Returns the other ways to write a static page's address: /a, /a/, /a.html and /a/index.html.
   */
  public static Stream<PageUrl> respellings(PageUrl url) {
    String stem = ENDING_OF_A_FILE.matcher(url.path()).replaceFirst("");
    return Stream.of("/", "", ".html", "/index.html", "/index.htm")
        .filter(ending -> url.query() == null && (stem + ending).startsWith("/"))
        .map(ending -> PageUrl.ofNormalised(url.origin() + stem + ending))
        .filter(other -> !other.equals(url));
  }

  /**
   * Returns what is left of a URL without its query, index file name, trailing slash and letter
   * case.
   */
  public static String spelling(PageUrl url) {
    String path = withoutIndexFile(url.path()).toLowerCase(Locale.ROOT);
    return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
  }
}
