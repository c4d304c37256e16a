package dev.sitewalk.internal.history;

import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.internal.store.SiteState;
import dev.sitewalk.result.Change;
import dev.sitewalk.result.ChangedPage;
import dev.sitewalk.text.Message;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Some of what each of the last audits changed, which outlasts their results. */
public record ChangeLog(SiteState state) {
  private static final String KIND = "changes";
  private static final int KEPT = 10;

  public void put(int run, List<ChangedPage> pages) {
    Bucket bucket = state.bucket(KIND, run);
    bucket.setList("urls", pages.stream().map(ChangedPage::url).toList());
    bucket.setList("kinds", pages.stream().map(page -> page.change().name()).toList());
    bucket.setList("titles", pages.stream().map(ChangedPage::title).toList());
    bucket.setMessages("causes", pages.stream().map(ChangedPage::cause).toList());
    state.buckets(KIND).stream()
        .map(Integer::valueOf)
        .sorted(Comparator.reverseOrder())
        .skip(KEPT)
        .forEach(old -> state.bucket(KIND, old).delete());
  }

  public List<ChangedPage> get(int run) {
    Bucket bucket = state.bucket(KIND, run);
    List<String> urls = bucket.list("urls");
    List<String> kinds = bucket.list("kinds");
    List<String> titles = bucket.list("titles");
    List<Message> causes = bucket.messages("causes");
    return IntStream.range(0, urls.size())
        .mapToObj(
            i ->
                new ChangedPage(
                    urls.get(i), Change.valueOf(kinds.get(i)), titles.get(i), causes.get(i)))
        .toList();
  }
}
