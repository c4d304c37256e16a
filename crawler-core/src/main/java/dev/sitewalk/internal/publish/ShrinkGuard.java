package dev.sitewalk.internal.publish;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.history.PublicationLog;
import dev.sitewalk.internal.listing.FileSpellings;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.store.IntColumn;
import dev.sitewalk.internal.url.IdPlace;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.Extension;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses to replace a sitemap with one that has lost most of it. */
public final class ShrinkGuard {
  private static final int LEAST_URLS = 5;

  private final Listing listing;
  private final Site site;
  private final Map<Reason, Integer> lostBy = new EnumMap<>(Reason.class);
  private final Map<Reason, String> examples = new EnumMap<>(Reason.class);
  private final IntColumn heirs = new IntColumn();
  private final Map<Integer, Integer> copies = new HashMap<>();
  private int total;

  private ShrinkGuard(Listing listing) {
    this.listing = listing;
    this.site = listing.site();
  }

  /**
   * Compares with the old files of each format, which needs no state. Where they do not tell what
   * was listed, as in a CI job's empty folder, it compares with the target's last publication.
   */
  public static void check(
      Listing listing,
      SitemapOptions options,
      List<Path> oldFiles,
      List<String> otherSitemaps,
      PublicationLog.@Nullable Entry last) {
    boolean compared = false;
    for (Format format : Format.values()) {
      List<Path> files = filesOf(format, options, oldFiles);
      ShrinkGuard guard = new ShrinkGuard(listing);
      OldSitemap old = new OldSitemap(format, otherSitemaps, guard::weigh);
      files.forEach(old::read);
      if (old.missingParts() > 0 && last == null) {
        throw refusal(
            files.get(0),
            " is an index of ",
            Words.count(old.missingParts(), "sitemap"),
            " that cannot be found beside it. It is kept, since sitewalk cannot tell which URLs would be lost.");
      }
      if (old.missingParts() == 0 && guard.total > 0) {
        guard.refuseIfMostIsLost(files.get(0).toString());
        compared = true;
      }
    }
    if (!compared && last != null) {
      check(listing, last);
    }
  }

  /** Compares with a publication that the state remembers. */
  static void check(Listing listing, PublicationLog.Entry last) {
    ShrinkGuard guard = new ShrinkGuard(listing);
    last.listed().ids().forEach(id -> guard.weigh(PageUrl.ofNormalised(listing.address(id))));
    guard.refuseIfMostIsLost(
        last.files().isEmpty()
            ? "the live site"
            : "the last sitemap published as " + last.files().get(0));
  }

  /**
   * A main file counts whether or not it is compressed as the new one will be. The news sitemap is
   * meant to lose its entries.
   */
  private static List<Path> filesOf(Format format, SitemapOptions options, List<Path> oldFiles) {
    if (!options.formats().contains(format)) {
      return List.of();
    }
    String name = options.name() + "." + format;
    Stream<Path> main =
        Stream.of(
                options.file(format),
                options.folder().resolve(name),
                options.folder().resolve(name + ".gz"))
            .filter(Files::isRegularFile)
            .limit(1);
    Pattern part = Pattern.compile(Pattern.quote(options.name()) + "-.+\\." + format + "(\\.gz)?");
    Pattern news =
        Pattern.compile(Pattern.quote(options.name()) + "-news(-part-\\d+)?\\.xml(\\.gz)?");
    boolean hasNews = options.extensions().contains(Extension.NEWS);
    return Stream.concat(
            main,
            oldFiles.stream()
                .filter(file -> part.matcher(file.getFileName().toString()).matches())
                .filter(file -> !hasNews || !news.matcher(file.getFileName().toString()).matches()))
        .toList();
  }

  private void refuseIfMostIsLost(String old) {
    // Copies are no loss, unless much of the site has become one page.
    copies.values().stream()
        .filter(count -> count >= LEAST_URLS - 1 && count * 4L > total)
        .forEach(count -> lostBy.merge(Reason.DUPLICATE, count, Integer::sum));
    int lost = lostBy.values().stream().mapToInt(Integer::intValue).sum();
    if (total >= LEAST_URLS && lost * 2L > total) {
      String why =
          lostBy.entrySet().stream()
              .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
              .limit(3)
              .map(
                  entry ->
                      Words.number(entry.getValue())
                          + " "
                          + inWords(entry.getKey())
                          + ", such as "
                          + examples.get(entry.getKey()))
              .collect(joining("; "));
      throw refusal(
          "The new sitemap would lose ",
          Words.number(lost),
          " of the ",
          Words.number(total),
          " URLs in ",
          old,
          " (",
          why,
          "), so the old one is kept.");
    }
  }

  private String inWords(Reason reason) {
    if (reason != Reason.UNLINKED) {
      return reason.meaning();
    }
    return listing.verdicts().isCutShort()
        ? "not reached within the crawl's limit"
        : "not reached by any link";
  }

  private static CrawlException refusal(Object... why) {
    return new CrawlException(
        CrawlException.Kind.SHRINK_GUARD,
        Message.of(why),
        " If replacing it is right, use ",
        Setting.FORCE,
        ".");
  }

  /** Only the path counts: a site may move to https or another host. */
  private void weigh(PageUrl old) {
    PageUrl url = site.adopt(PageUrl.ofNormalised(site.publicRoot().origin() + old.pathAndQuery()));
    int id = listing.store().find(url);
    if (id == 0) {
      id = listing.store().find(PageUrl.ofNormalised(site.root().origin() + old.pathAndQuery()));
    }
    total++;
    Scope scope = listing.rules().scope();
    Verdicts verdicts = listing.verdicts();
    Reason reason = verdicts.reason(id);
    if (reason == Reason.VIEW
        || (!verdicts.isListed(id) && FileSpellings.listedInPlaceOf(listing, url) != 0)
        || scope.exclusion(url) != null
        || scope.unlisting(url) != null
        || hasLostSessionId(url)) {
      return;
    }
    int heir = verdicts.isListed(id) ? id : heirOf(id);
    if (reason == Reason.DUPLICATE) {
      copies.merge(verdicts.original(id), 1, Integer::sum);
      examples.putIfAbsent(Reason.DUPLICATE, old.toString());
    } else if (heir != 0 && (heirs.get(heir) == 0 || heirs.get(heir) == id)) {
      heirs.set(heir, id);
    } else if (heir != 0 && heir == id) {
      // A listed page makes up for only one old URL. Its own URL comes first, so the old URL that
      // redirected to it counts as lost.
      lose(heirs.get(id), listing.address(heirs.get(id)));
      heirs.set(id, id);
    } else {
      lose(id, old.toString());
    }
  }

  private void lose(int id, String address) {
    Reason reason = requireNonNullElse(listing.verdicts().reason(id), Reason.UNLINKED);
    lostBy.merge(reason, 1, Integer::sum);
    examples.putIfAbsent(reason, address);
  }

  /** Returns the listed page that a URL has moved to for good or names as canonical, or 0. */
  private int heirOf(int id) {
    Verdicts verdicts = listing.verdicts();
    if (id == 0
        || verdicts
            .redirectChain(id)
            .filter(verdicts::redirects)
            .anyMatch(hop -> listing.store().row(hop).answer().isTemporaryRedirect())) {
      return 0;
    }
    int end = verdicts.destination(id);
    int page = verdicts.reason(end) == Reason.CANONICAL ? verdicts.canonical(end) : end;
    return verdicts.isListed(page) ? page : 0;
  }

  /** Returns whether a URL is now listed without its session id. */
  private boolean hasLostSessionId(PageUrl url) {
    Verdicts verdicts = listing.verdicts();
    List<Integer> withoutId = new ArrayList<>();
    IdPlace.in(url)
        .forEach(
            (place, value) -> {
              if (IdPlace.looksLikeId(value)
                  && !listing.observations().notes(Finding.Kind.LEARNED_RULE).isEmpty()) {
                withoutId.add(listing.store().find(place.removeFrom(url)));
              }
            });
    return withoutId.stream()
        .anyMatch(clean -> verdicts.redirectChain(clean).anyMatch(verdicts::isListed));
  }
}
