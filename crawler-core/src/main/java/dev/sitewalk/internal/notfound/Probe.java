package dev.sitewalk.internal.notfound;

import static java.util.Objects.requireNonNull;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.fetch.LiveRedirects;
import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.listing.NotFoundTarget;
import dev.sitewalk.internal.model.Block;
import dev.sitewalk.internal.model.Fingerprint;
import dev.sitewalk.internal.page.ParsedPage;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.text.AddressWords;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.internal.text.Tokenizer;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.internal.visit.Checks;
import dev.sitewalk.internal.visit.Signature;
import dev.sitewalk.internal.visit.Visit;
import dev.sitewalk.options.CrawlOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a site answered to a made-up address in this run. A probe that failed has nothing but nulls.
 *
 * @param page set if it answered with a page that others can be compared with
 * @param target set if it redirected to a page other than the start page
 * @param print of the page, if it answered with one
 * @param start the start page, if there is a page to compare with
 */
public record Probe(
    @Nullable NotFound answer,
    @Nullable NotFoundPage page,
    @Nullable PageUrl target,
    @Nullable Fingerprint print,
    @Nullable PageUrl start) {
  public static final Probe NONE = new Probe(null, null, null, null, null);

  private static final String NAME = NotFoundTarget.PROBE_NAME;
  private static final int MAX_REDIRECTS = 3;

  /** Gives the visits of the start URL and its redirects, if the probe gets no error. */
  public interface StartPage {
    List<Visit> visits() throws InterruptedException;
  }

  /** Asks for a made-up address, and again if it gets a page that is not the remembered one. */
  public static Probe run(
      Checks checks,
      Scope scope,
      CrawlOptions options,
      SiteProfile.Memory memory,
      PageUrl startUrl,
      StartPage start)
      throws InterruptedException {
    PageUrl first = options.folder() != null ? null : address(scope, options);
    if (first == null) {
      return NONE;
    }
    List<Visit> hops = new ArrayList<>();
    LiveRedirects.follow(
        first,
        MAX_REDIRECTS,
        url -> {
          Visit hop = checks.probe(url);
          if (hop == null) {
            return null;
          }
          hops.add(hop);
          PageUrl next = hop.redirectTarget(scope.site());
          // A redirect that keeps the made-up name, as to a final slash, says nothing yet.
          return next != null && isMadeUp(next) ? next : null;
        });
    if (hops.isEmpty()) {
      return NONE;
    }
    Visit visit = hops.get(hops.size() - 1);
    PageUrl target = visit.redirectTarget(scope.site());
    if (target != null && !isMadeUp(target)) {
      long place = Signature.place(target);
      boolean isStart =
          start.visits().stream().anyMatch(hop -> Signature.place(hop.before().url()) == place);
      NotFound answer = new NotFound(NotFound.REDIRECT, place, Set.of(), isStart);
      return new Probe(answer, null, isStart ? null : target, null, null);
    }
    if (visit.result() instanceof FetchResult.HttpError error && error.isFinal()) {
      // The page that comes with the error may have an address of its own, such as /404.html.
      ParsedPage page = error.isGone() ? checks.errorPage(visit.before().url(), error) : null;
      NotFoundPage pattern =
          page == null || page.facts().digest().identity() == 0
              ? null
              : NotFoundPage.learn(page, 0, checks);
      return new Probe(NotFound.of(error), pattern, null, null, startUrl);
    }
    return visit.result() instanceof FetchResult.Ok ok && MediaTypes.isHtml(ok.mediaType())
        ? ofPage(requireNonNull(visit.page()), checks, options, memory.notFound(), start.visits())
        : NONE;
  }

  private static boolean isMadeUp(PageUrl url) {
    return url.path().contains(NAME);
  }

  /** Returns whether it got an empty page that a script would fill. */
  public boolean shell() {
    return print != null && page == null;
  }

  /** Returns the {@link Signature} of the page that it got. */
  public long sign() {
    return requireNonNull(page).page().facts().fingerprint().wordingHash();
  }

  public boolean gotPageLike(ParsedPage other) {
    return page != null && page.matches(other);
  }

  /** Returns whether the start page shows a random item, as any made-up address does. */
  public boolean isRandomStart() {
    return page != null && page.template().reworded() && requireNonNull(answer).isStart();
  }

  private static Probe ofPage(
      ParsedPage first,
      Checks checks,
      CrawlOptions options,
      @Nullable NotFound last,
      List<Visit> start)
      throws InterruptedException {
    PageUrl url = first.url();
    Fingerprint print = first.facts().fingerprint();
    boolean asLast = last != null && last.sign() == print.text();
    NotFoundPage page = NotFoundPage.learn(first, asLast ? 0 : NotFoundPage.RELOADS, checks);

    Visit home = start.isEmpty() ? null : start.get(start.size() - 1);
    ParsedPage homePage = home == null ? null : home.page();
    Content known = home == null ? null : home.before().content();
    boolean isStart =
        homePage != null
            ? page.matches(homePage)
            : known != null && known.facts().fingerprint().text() == print.text();
    Set<Long> sentences = sentences(url, page.template().steady().blocks().stream());
    if (homePage != null && !isStart) {
      sentences.removeAll(sentences(url, homePage.blocks().stream()));
    }
    boolean shell =
        options.render() == null
            && (first.facts().awaitsScript() || (isStart && first.facts().mostlyScript()));
    var answer =
        new NotFound(200, page.template().isSteady() ? print.text() : 0, sentences, isStart);
    return new Probe(
        answer, shell ? null : page, null, print, home == null ? null : home.before().url());
  }

  private static Set<Long> sentences(PageUrl url, Stream<Block> blocks) {
    Tokenizer tokens = new Tokenizer("");
    AddressWords address = new AddressWords(url, tokens);
    return blocks
        .filter(block -> !block.kind().isAddress())
        .map(block -> address.markEchoes(tokens.read(block.text())).wordingHash())
        .filter(hash -> hash != 0)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The address is the same in every run, and lies where the user's patterns admit it. */
  private static @Nullable PageUrl address(Scope scope, CrawlOptions options) {
    PageUrl root = scope.site().root();
    String name = NAME + "-" + Long.toHexString(Hashes.of(root.path()) >>> 24);
    Stream<String> included = options.include().stream().filter(each -> each.startsWith("/"));
    return Stream.concat(
            Stream.of(root.path()), included.map(each -> each.replaceFirst("[*$?].*", "")))
        .map(folder -> root.resolve(folder + name))
        .filter(url -> url != null && scope.refusal(url) == null)
        .findFirst()
        .orElse(null);
  }
}
