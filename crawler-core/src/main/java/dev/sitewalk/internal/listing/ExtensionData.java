package dev.sitewalk.internal.listing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.graph.Verdicts;
import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.page.Extras;
import dev.sitewalk.internal.page.Extras.Translation;
import dev.sitewalk.internal.page.Hreflang;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.options.Extensions;
import dev.sitewalk.sitemap.Alternate;
import dev.sitewalk.sitemap.NewsArticle;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.sitemap.Video;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A listed page's {@link Extras} as a sitemap may state them, and what had to be left out. Nothing
 * is filled in.
 */
final class ExtensionData {
  private static final Duration NEWS_AGE = Duration.ofDays(2);

  final List<String> images;
  final List<Alternate> alternates;
  final List<Video> videos = new ArrayList<>();
  final List<Message> faults = new ArrayList<>();
  @Nullable NewsArticle news;

  private final Listing listing;
  private final Site site;
  private final Row row;

  private final ReturnLinks returnLinks;

  ExtensionData(Listing listing, Row row, ReturnLinks returnLinks) {
    this.returnLinks = returnLinks;
    this.listing = listing;
    this.site = listing.rules().site();
    this.row = row;
    Extras extras = extrasOf(row);
    images =
        row.directives().noImages()
            ? List.of()
            : extras.images().stream()
                .map(this::published)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    alternates = extras.translations().isEmpty() ? List.of() : alternates(extras.translations());
    extras.clips().forEach(this::addVideo);
    if (!row.directives().noNews()) {
      extras.articles().forEach(this::addNews);
    }
  }

  private List<Alternate> alternates(List<Translation> stated) {
    String self = row.url().toString();
    Map<String, Alternate> byCode = new TreeMap<>();
    List<Translation> namesForSelf = new ArrayList<>();
    for (Translation version : stated) {
      boolean needsNoReturn = version.url().equals(self) || choosesLanguage(version);
      List<Translation> back = needsNoReturn ? List.of() : linksBack(version);
      if (!Hreflang.isValid(version.code())) {
        faults.add(
            Message.of(
                "hreflang '", version.code(), "' is no language code that search engines support"));
      } else if (needsNoReturn || !back.isEmpty()) {
        byCode.putIfAbsent(version.code().toLowerCase(Locale.ROOT), alternate(version));
        namesForSelf.addAll(back);
      }
    }
    // An entry must name itself too. If the page does not, its translations say what it is.
    if (stated.stream().noneMatch(version -> version.url().equals(self))) {
      namesForSelf.forEach(
          name -> byCode.putIfAbsent(name.code().toLowerCase(Locale.ROOT), alternate(name)));
    }
    return namesForSelf.isEmpty() ? List.of() : List.copyOf(byCode.values());
  }

  /** An x-default may be an address that sends each visitor on to their language. */
  private boolean choosesLanguage(Translation version) {
    int id =
        version.code().equalsIgnoreCase("x-default")
            ? listing.store().find(PageUrl.ofNormalised(version.url()))
            : 0;
    Verdicts verdicts = listing.verdicts();
    return verdicts.redirects(id)
        && verdicts.isListed(verdicts.destination(id))
        && (verdicts.isStart(id)
            || !FetchResult.Redirect.isPermanent(listing.store().row(id).status()));
  }

  private List<Translation> linksBack(Translation version) {
    PageUrl url = PageUrl.ofNormalised(version.url());
    int id = listing.store().find(url);
    boolean listed = listing.verdicts().isListed(id);
    List<Translation> back = !listed ? List.of() : returnLinks.of(id, row.url().toString());
    if (back.isEmpty()) {
      faults.add(
          Message.of(
              "its ",
              version.code(),
              " version ",
              site.publicAddress(url),
              listed ? " does not link back" : " is not listed"));
    }
    return back;
  }

  private Alternate alternate(Translation version) {
    return new Alternate(version.code(), site.publicAddress(PageUrl.ofNormalised(version.url())));
  }

  private void addVideo(Extras.Clip clip) {
    String self = row.url().toString();
    String thumbnail = published(clip.thumbnail());
    String content = clip.content().equals(self) ? null : published(clip.content());
    String player = clip.player().equals(self) ? null : published(clip.player());
    if (isComplete(
        "a video",
        Map.of(
            "a thumbnail",
            thumbnail != null,
            "a title",
            !clip.title().isBlank(),
            "a description",
            !clip.description().isBlank(),
            "a file or player URL",
            content != null || player != null))) {
      videos.add(
          new Video(
              requireNonNull(thumbnail),
              clip.title(),
              clip.description(),
              content,
              player,
              clip.seconds() >= 1 && clip.seconds() <= Video.MAX_SECONDS
                  ? Integer.valueOf((int) clip.seconds())
                  : null));
    }
  }

  private void addNews(Extras.Article article) {
    Instant now = listing.finished();
    W3cDate oldest = new W3cDate(now.minus(NEWS_AGE), article.published().wholeDay());
    if (article.published().instant().isBefore(oldest.instant())
        || !Dates.isPossible(article.published(), now)) {
      return;
    }
    Extensions options = listing.rules().settings().extensions();
    String name = requireNonNullElse(options.newsName(), article.publication());
    String language = newsLanguage(requireNonNullElse(options.newsLanguage(), article.language()));
    if (isComplete(
        "its news entry",
        Map.of(
            Message.of("a publication name (", Setting.NEWS_NAME, ")"),
            !name.isBlank(),
            Message.of("a language (", Setting.NEWS_LANGUAGE, ")"),
            !language.isEmpty(),
            "a title",
            !article.title().isBlank()))) {
      news = new NewsArticle(name, language, article.published(), article.title());
    }
  }

  /** Google News wants the bare language, except for the two kinds of Chinese. */
  private static String newsLanguage(String tag) {
    String lower = tag.toLowerCase(Locale.ROOT).replace('_', '-');
    if (lower.matches("zh-(hant|tw|hk|mo)\\b.*")) {
      return "zh-tw";
    }
    return lower.matches("zh(-.*)?")
        ? "zh-cn"
        : lower.matches("[a-z]{2,3}(-.*)?") ? lower.replaceFirst("-.*", "") : "";
  }

  private boolean isComplete(String what, Map<Object, Boolean> fields) {
    List<Message> missing =
        fields.entrySet().stream()
            .filter(field -> !field.getValue())
            .map(field -> Message.of(field.getKey()))
            .sorted(Comparator.comparing(Message::toString))
            .toList();
    if (!missing.isEmpty()) {
      faults.add(Message.of(what, " lacks ", Message.join(" and ", missing)));
    }
    return missing.isEmpty();
  }

  private @Nullable String published(String url) {
    String address = url.isEmpty() ? null : site.publicAddress(PageUrl.ofNormalised(url));
    return address == null || address.length() > SitemapEntry.MAX_URL_LENGTH ? null : address;
  }

  static Extras extrasOf(Row row) {
    return row.content() == null ? Extras.NONE : row.content().facts().extras();
  }
}
