package dev.sitewalk.internal.insight;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.graph.Mark;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Explanation;
import dev.sitewalk.result.Page;
import dev.sitewalk.result.Reason;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Says why a URL is, or is not, listed. */
public record Explainer(Listing listing) {
  private static final int NEAR_MATCHES = 5;

  public Explanation explain(PageUrl typed) {
    int exact = listing.find(typed);
    int id = exact != 0 ? exact : otherwiseEscaped(listing.site().crawledAddress(typed));
    if (id != 0) {
      return new Explanation.Met(
          listing.details(id), path(id), new PageQueries(listing).inlinks(id));
    }
    PageUrl url = listing.site().adopt(typed);
    return new Explanation.NeverMet(
        listing.site().publicAddress(url),
        listing.refusal(url),
        listing.verdicts().isCutShort(),
        nearMatches(url));
  }

  /**
   * People type what their browser shows, which hides how a {@code '} or a {@code ü} was escaped.
   */
  private int otherwiseEscaped(PageUrl typed) {
    String wanted = shown(typed, UTF_8);
    List<Integer> found = new ArrayList<>();
    listing
        .store()
        .forEachUrl(
            listing.verdicts()::isMet,
            (url, id) -> {
              if (found.size() < 2
                  && (shown(url, UTF_8).equals(wanted)
                      || shown(url, StandardCharsets.ISO_8859_1).equals(wanted))) {
                found.add(id);
              }
            });
    return found.size() == 1 ? found.get(0) : 0;
  }

  private static String shown(PageUrl url, Charset charset) {
    String text = url.toString();
    return text.indexOf('%') < 0
        ? text
        : Normalizer.normalize(
            URLDecoder.decode(
                text.replace("+", "%2B").replaceAll("%(?=2[356F]|3[ABDF])", "%25"), charset),
            Normalizer.Form.NFC);
  }

  private List<Page> path(int id) {
    Verdicts verdicts = listing.verdicts();
    int[] back = verdicts.wayBack(id).toArray();
    return new LazyList<>(
        verdicts.reason(id) == Reason.UNLINKED || verdicts.has(id, Mark.DEPARTED) ? 0 : back.length,
        index -> listing.details(back[back.length - 1 - index]).page());
  }

  /**
   * Finds URLs that are a few edits away, or have the same last name in another folder. Listed ones
   * come first among equals.
   */
  private List<String> nearMatches(PageUrl url) {
    Verdicts verdicts = listing.verdicts();
    String wanted = comparable(url);
    String name =
        wanted.substring(Math.max(0, Math.max(wanted.lastIndexOf('/'), wanted.lastIndexOf('='))));
    int mostEdits = Math.min(6, 1 + name.length() / 4);
    LevenshteinDistance edits = new LevenshteinDistance(mostEdits);
    TreeSet<Map.Entry<Integer, String>> nearest =
        new TreeSet<>(
            Map.Entry.<Integer, String>comparingByKey()
                .thenComparing(Map.Entry.comparingByValue()));
    listing
        .store()
        .forEachByUrl(
            id -> verdicts.isMet(id) && verdicts.reason(id) != Reason.OUT_OF_SCOPE,
            row -> {
              String other = comparable(row.url());
              int distance = edits.apply(wanted, other);
              if (distance >= 0
                  || (name.length() > 3 && other.contains(name))
                  || wanted.startsWith(other + "?")) {
                int rank =
                    2 * (distance >= 0 ? distance : mostEdits + 1)
                        + (verdicts.isListed(row.id()) ? 0 : 1);
                nearest.add(Map.entry(rank, listing.site().publicAddress(row.url())));
              }
              if (nearest.size() > NEAR_MATCHES) {
                nearest.pollLast();
              }
            });
    return nearest.stream().map(Map.Entry::getValue).toList();
  }

  private static String comparable(PageUrl url) {
    return URLDecoder.decode(
            Site.spelling(url) + (url.query() == null ? "" : "?" + url.query()), UTF_8)
        .toLowerCase(Locale.ROOT);
  }
}
