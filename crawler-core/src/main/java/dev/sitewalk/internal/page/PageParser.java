package dev.sitewalk.internal.page;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.Body;
import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.text.Words;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.W3cDate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;
import org.jsoup.Jsoup;
import org.jsoup.helper.DataUtil;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jsoup.select.NodeTraversor;
import org.jspecify.annotations.Nullable;

/** Reads one site's responses. Safe for many threads. */
public final class PageParser {
  private static final int SHELL_CHARACTERS = 200;
  private static final Pattern FILE_TIME_ETAG =
      Pattern.compile("(W/)?\"[\\da-fA-F]{1,16}([-:][\\da-fA-F]{1,16}){1,2}\"");

  /** More parsers than cores would only hold more documents in memory. */
  private static final Semaphore PARSERS =
      new Semaphore(Math.min(8, Runtime.getRuntime().availableProcessors()));

  private static final Semaphore LARGE_PAGES = new Semaphore(2);

  private final Site site;
  private final boolean loggedIn;
  private final Extensions extensions;

  public PageParser(Site site, boolean loggedIn, Extensions extensions) {
    this.extensions = extensions;
    this.site = site;
    this.loggedIn = loggedIn;
  }

  /** Returns a number that differs whenever these settings would read the same page differently. */
  public int signature() {
    return (site.signature() + loggedIn + extensions.enabled().stream().sorted().toList())
        .hashCode();
  }

  public ParsedPage parse(PageUrl url, FetchResult.Ok response)
      throws IOException, InterruptedException {
    Body body = response.body();
    if (body == null) {
      return new ParsedPage(
          PageFacts.opaque(documentHash(response.headers())), List.of(), List.of());
    }
    Semaphore turn = body.file() != null ? LARGE_PAGES : PARSERS;
    turn.acquire();
    try {
      return parse(url, body, response.headers());
    } finally {
      turn.release();
    }
  }

  private ParsedPage parse(PageUrl url, Body body, Headers headers) throws IOException {
    DocumentScan scan = new DocumentScan(url, loggedIn, extensions);
    Charset charset = read(body, MediaTypes.charset(headers.get("Content-Type")), scan);

    Metadata metadata = scan.metadata;
    Resolver resolver = new Resolver(site, url, metadata.base, charset);
    ContentDigest content = scan.content();
    List<Link> links = scan.hrefs.resolve(resolver, scan.contentRegion(), content);
    boolean mostlyScript = metadata.hasScript && content.characters() < SHELL_CHARACTERS;
    Fingerprint fingerprint =
        content.finish(
            requireNonNullElse(metadata.title, ""),
            resolver.base(),
            metadata.structuredData.hash(),
            body.checksum());
    String unusable =
        metadata.canonicals.stream()
            .filter(href -> resolver.link(href) == null)
            .findFirst()
            .map(href -> Words.cut(href, 200))
            .orElse(null);
    List<W3cDate> dates =
        Stream.of(
                Dates.parse(metadata.property("article:modified_time")),
                metadata.structuredData.dateModified())
            .filter(Objects::nonNull)
            .toList();
    return new ParsedPage(
        new PageFacts(
            metadata.title,
            metadata.directives,
            fingerprint,
            unusable,
            metadata.canonicalOutsideHead,
            mostlyScript,
            scan.extras.finish(metadata, resolver, headers.values("Link"))),
        links,
        dates);
  }

  /** Returns the pages that a response's {@code Link} headers lead to. */
  public List<Link> headerLinks(PageUrl url, Headers headers) {
    List<Link> links = new ArrayList<>();
    for (LinkHeader link : LinkHeader.parse(headers.values("Link"))) {
      boolean canonical = link.rel().contains("canonical");
      PageUrl target = canonical || link.leadsToPage() ? url.resolve(link.href()) : null;
      if (target != null && !site.adopt(target).equals(url)) {
        links.add(
            new Link(
                site.adopt(target),
                canonical ? LinkKind.HEADER_CANONICAL : LinkKind.HEADER_FOLLOW));
      }
    }
    return links;
  }

  /** Returns the link that a redirect amounts to, if its target is an HTTP URL. */
  public List<Link> redirectLinks(FetchResult.Redirect redirect) {
    return redirect.target() == null
        ? List.of()
        : List.of(new Link(site.adopt(redirect.target()), LinkKind.REDIRECT));
  }

  private static Charset read(Body body, @Nullable String charset, DocumentScan scan)
      throws IOException {
    Path file = body.file();
    if (file == null) {
      Document document = Jsoup.parse(body.open(), charset, "");
      NodeTraversor.traverse(scan, document);
      return document.charset();
    }
    Charset actual;
    try (InputStream in = body.open()) {
      actual = Jsoup.parse(new ByteArrayInputStream(in.readNBytes(5 << 10)), charset, "").charset();
    }
    try (StreamParser parser = DataUtil.streamParser(file, actual, "", Parser.htmlParser())) {
      LargeDocument.visit(parser, scan);
    }
    return actual;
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
    boolean stamped =
        modified == null || Duration.between(modified, responded).abs().toSeconds() <= 1;
    return Hashes.of(length + " " + (stamped ? null : modified));
  }
}
