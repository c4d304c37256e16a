package dev.sitewalk.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.FolderServer;
import dev.sitewalk.internal.fetch.Renderer;
import dev.sitewalk.internal.model.Block;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.model.LinkTarget;
import dev.sitewalk.internal.model.PageContent;
import dev.sitewalk.internal.model.PageModel;
import dev.sitewalk.internal.model.Part;
import dev.sitewalk.internal.model.Parts;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.result.Synopsis;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** Reads one site's responses. Safe for many threads. */
public final class PageParser {
  private static final int SHELL_CHARACTERS = 200;
  private static final int STUB_CHARACTERS = 100;
  private static final int MESSAGE_CHARACTERS = 25;
  private static final Set<String> HEADERS_THAT_ARE_READ =
      Set.of("content-type", "link", "refresh", "x-robots-tag");
  private static final Pattern FILE_TIME_ETAG =
      Pattern.compile("(W/)?\"[\\da-fA-F]{1,16}([-:][\\da-fA-F]{1,16}){1,2}\"");

  private final Site site;
  private final boolean loggedIn;
  private final Extensions extensions;
  private final Selection selection;
  private final boolean audit;

  private final ResolvedLinks resolved = new ResolvedLinks();

  public PageParser(
      Site site, boolean loggedIn, Extensions extensions, Selection selection, boolean audit) {
    this.audit = audit;
    this.selection = selection;
    this.extensions = extensions;
    this.site = site;
    this.loggedIn = loggedIn;
  }

  public ParsedPage parse(PageUrl url, FetchResult.Ok response, Hints hints)
      throws IOException, InterruptedException {
    Body body = response.body();
    if (body == null) {
      return new ParsedPage(
          new PageContent(site, url, "", List.of()),
          PageFacts.opaque(
              Fingerprint.ofDocument(
                  documentHash(response.headers()), response.headers().get("Content-Length"))),
          Set.of(),
          List.of(),
          List.of(),
          Parts.NONE,
          null);
    }
    Headers headers = response.headers();
    DocumentScan scan = newScan(headers);
    Charset stated = Charsets.namedIn(headers.get("Content-Type"));
    // A page is read as UTF-8 first, and again only if it claims to be something else.
    Charset decoded =
        Documents.visit(response, requireNonNullElse(stated, UTF_8), document -> {}, scan);
    Charset claimed = scan.metadata.claimedCharset;
    if (stated == null && claimed != null && !claimed.equals(decoded)) {
      scan = newScan(headers);
      decoded = Documents.visit(response, claimed, document -> {}, scan);
    }
    // A rendered page comes as UTF-8, but its links' queries are still in the charset that it was
    // served in.
    String served = headers.get(Renderer.SERVED_TYPE);
    Charset charset =
        served == null
            ? decoded
            : requireNonNullElse(Charsets.namedIn(served), requireNonNullElse(claimed, UTF_8));
    Metadata metadata = scan.metadata;
    Resolver resolver =
        new Resolver(
            site,
            url,
            metadata.base,
            headers.get(FolderServer.BASE),
            charset,
            resolved,
            hints.withoutIds());
    BlockScan content = scan.content.blocks();
    metadata.finish(content.characters() < STUB_CHARACTERS && !content.hasImages());
    List<Link> links = scan.hrefs.resolve(resolver, scan.content.region());
    boolean mostlyScript = metadata.hasScript && content.characters() < SHELL_CHARACTERS;
    boolean awaitsScript =
        metadata.hasScript
            && (scan.hasMountPoint()
                || (!scan.hasHeading()
                    && !scan.content.hasForm
                    && content.characters() < MESSAGE_CHARACTERS));
    String title = requireNonNullElse(metadata.title, "");
    PageContent page = contentOf(url, scan, resolver);
    // A shell is the same whatever page a script would make of it.
    boolean shell = awaitsScript || (mostlyScript && !scan.hasHeading() && links.isEmpty());
    Synopsis synopsis = synopsis(scan, resolver);
    PageModel model =
        PageModel.of(
            page,
            title + " " + synopsis.heading(),
            shell ? 0 : Hashes.of(metadata.lang + " " + metadata.property("description")),
            hints.varyingSlots());
    Fingerprint fingerprint =
        new Fingerprint(
            Fingerprint.VERSION,
            body.checksum(),
            Hashes.mix(content.hash(), Hashes.ofVisible(title)),
            model.wordingHash());
    String unusable = CanonicalFaults.of(metadata, headers.values("Link"), resolver);

    return new ParsedPage(
        page,
        new PageFacts(
            metadata.title,
            Directives.ofAll(metadata.robotsTags),
            fingerprint,
            unusable,
            canonicalTwin(metadata, resolver),
            metadata.canonicalOutsideHead,
            mostlyScript,
            scan.extras.finish(metadata, resolver, headers.values("Link")),
            scan.hasPasswordField(),
            body.endsWithHtmlTag(),
            synopsis,
            awaitsScript,
            model.digest(),
            metadata.hasScript,
            scan.hasFragmentRoutes()),
        metadata.robotsTags,
        links,
        scan.dates.finish(metadata),
        selection.isEmpty()
            ? partsOf(model, scan, 0)
            : selectedParts(url, response, decoded, resolver),
        scan.outline == null
            ? null
            : scan.outline.finish(links, scan.hrefs, resolver, scan.content.region(), url));
  }

  private static Synopsis synopsis(DocumentScan scan, Resolver resolver) {
    Metadata metadata = scan.metadata;
    PageUrl canonical =
        metadata.canonicals.isEmpty() ? null : resolver.link(metadata.canonicals.get(0));
    return new Synopsis(
        Words.cut(metadata.property("description"), 500),
        Words.cut(scan.firstHeading(), 300),
        scan.content.blocks().words(),
        Words.cut(metadata.lang, 40),
        canonical != null && resolver.isSelf(canonical));
  }

  private DocumentScan newScan(Headers headers) {
    DocumentScan scan = new DocumentScan(loggedIn, extensions, audit);
    scan.metadata.refresh(headers.get("Refresh"));
    return scan;
  }

  /** Selectors bear on dates alone, so they get a reading of their own. */
  private Parts selectedParts(
      PageUrl url, FetchResult.Ok response, Charset charset, Resolver resolver)
      throws IOException, InterruptedException {
    DocumentScan scan = new DocumentScan(loggedIn, Extensions.NONE, false);
    AtomicInteger matched = new AtomicInteger();
    Documents.visit(response, charset, document -> matched.set(selection.narrow(document)), scan);
    scan.hrefs.resolve(resolver, scan.content.region());
    return partsOf(
        PageModel.of(contentOf(url, scan, resolver), "", 0, Set.of()), scan, matched.get());
  }

  private Parts partsOf(PageModel model, DocumentScan scan, int matched) {
    scan.content.blocks().indentations.forEach(model.parts()::add);
    long data = scan.metadata.structuredData.hash(site);
    if (data != 0 && !selection.hasFoundContent(matched)) {
      model.parts().add(Part.of(Part.Kind.DATA, 0, data));
    }
    return model.parts().build(selection.signature(), matched);
  }

  private PageContent contentOf(PageUrl url, DocumentScan scan, Resolver resolver) {
    List<Block> blocks = scan.content.blocks().finish(requireNonNullElse(scan.metadata.title, ""));
    Map<String, String> images = new HashMap<>();
    for (Block block : blocks) {
      LinkTarget address = block.target();
      if (!address.isResolved()) {
        address.resolveTo(
            block.kind() == Part.Kind.IMAGE
                ? images.computeIfAbsent(address.written, resolver::image)
                : scan.hrefs.targetOf(address.written));
      }
    }
    return new PageContent(site, url, scan.metadata.lang, blocks);
  }

  /** Returns the pages that a response's {@code Link} headers lead to. */
  public List<Link> headerLinks(PageUrl url, Headers headers) {
    List<Link> links = new ArrayList<>();
    for (LinkHeader link : LinkHeader.parse(headers.values("Link"))) {
      boolean canonical = link.isCanonical();
      PageUrl target = canonical || link.leadsToPage() ? url.resolve(link.href()) : null;
      if (target != null && !site.adopt(target).equals(url)) {
        links.add(
            new Link(
                site.adopt(target),
                canonical
                    ? LinkKind.HEADER_CANONICAL
                    : link.isAlternate() ? LinkKind.HEADER_ALTERNATE : LinkKind.HEADER_FOLLOW));
      }
    }
    return links;
  }

  /** Returns a hash of the headers by which the same body may say something else. */
  public static int servedAs(Headers headers) {
    long hash = 0;
    for (int at = 0; at < headers.size(); at++) {
      String name = headers.name(at).toLowerCase(Locale.ROOT);
      hash +=
          HEADERS_THAT_ARE_READ.contains(name)
              ? Hashes.mix(name.hashCode(), Hashes.of(headers.value(at)))
              : 0;
    }
    return Long.hashCode(hash) | 1;
  }

  public Site site() {
    return site;
  }

  /** Returns the link that a redirect amounts to, if its target is an HTTP URL. */
  public List<Link> redirectLinks(PageUrl url, FetchResult.Redirect redirect) {
    if (redirect.target() == null) {
      return List.of();
    }
    // A server that insists on a twin, or on a parameter that the user strips, means another
    // address and no loop.
    PageUrl target = site.adopt(redirect.target());
    return List.of(
        new Link(
            target.equals(url) ? new ParameterFilter(List.of()).apply(redirect.target()) : target,
            LinkKind.REDIRECT));
  }

  /**
   * Returns the origin of a canonical that counts as the site's only as a twin, such as with www.
   */
  private @Nullable String canonicalTwin(Metadata metadata, Resolver resolver) {
    PageUrl named =
        metadata.canonicals.isEmpty() ? null : resolver.base().resolve(metadata.canonicals.get(0));
    boolean twin =
        named != null
            && !site.contains(named)
            && !named.origin().equals(site.publicRoot().origin())
            && site.contains(site.ownAddress(named));
    return twin ? requireNonNull(named).origin() : null;
  }

  /**
   * A document's body is not downloaded, so its headers stand for it. An ETag made from the file's
   * time changes with every deploy; there the length says more.
   */
  private static long documentHash(Headers headers) {
    String length = headers.get("Content-Length");
    String etag = headers.get("ETag");
    if (etag != null) {
      return Hashes.of(length != null && FILE_TIME_ETAG.matcher(etag).matches() ? length : etag);
    }
    Instant modified = headers.getInstant("Last-Modified");
    Instant responded = requireNonNullElse(headers.getInstant("Date"), Instant.EPOCH);
    boolean stamped = modified == null || Dates.isStamp(modified, responded);
    return Hashes.of(length + " " + (stamped ? null : modified));
  }
}
