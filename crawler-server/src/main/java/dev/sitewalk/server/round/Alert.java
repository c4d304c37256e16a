package dev.sitewalk.server.round;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sitewalk.SiteNotes;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;

/** What a site's owner should hear of a round. */
public record Alert(Outcome outcome, Message message) {
  private static final String NOTE = "notified";

  /** How the round ended. */
  public enum Outcome {
    FAILED("failed"),
    REFUSED("was refused"),
    /** It went well, which is news only after one that did not. */
    RECOVERED("works again");

    private final String words;

    Outcome(String words) {
      this.words = words;
    }

    /** Tells a crawl that sitewalk would not publish from one that it could not make. */
    public static Outcome of(Throwable failure) {
      return failure instanceof CrawlException known && known.kind().isRefusal() ? REFUSED : FAILED;
    }

    /** Returns the name that commands and webhooks get. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Posts to each of the job's webhooks that has not heard of this outcome last. A post that fails
   * is made again after the next round.
   *
   * @param failures hears why one failed
   * @return whether any was posted, which is noted with the site's state
   */
  public boolean post(Job job, Function<Setting, String> names, Consumer<CrawlException> failures) {
    CrawlOptions options = job.options();
    boolean posted = false;
    for (int i = 0; i < job.recipients().size(); i++) {
      Recipient recipient = job.recipients().get(i);
      // Sitemaps that share a state differ in these, while their folders may differ from machine to
      // machine.
      String key =
          List.of(
                  i,
                  recipient.webhook(),
                  job.sitemap().name(),
                  options.include(),
                  options.exclude(),
                  options.unlist())
              .toString();
      try {
        SiteNotes notes = job.crawler().notes();
        String last = notes.get(NOTE, key);
        if (!last.equals(outcome.toString()) && !(last.isEmpty() && outcome == Outcome.RECOVERED)) {
          recipient.webhook().post(toJson(job, names), recipient.http());
          notes.put(NOTE, key, outcome.toString());
          posted = true;
        }
      } catch (CrawlException e) {
        failures.accept(e);
      }
    }
    return posted;
  }

  private String toJson(Job job, Function<Setting, String> names) {
    String said = Words.harmless(message.format(names));
    return JsonNodeFactory.instance
        .objectNode()
        .put(
            "text",
            withoutChatMarkup(
                "sitewalk: the sitemap of " + job.site() + " " + outcome.words + ". " + said))
        .put("site", job.site())
        .put("outcome", outcome.toString())
        .put("message", said)
        .toString();
  }

  /**
   * A message may quote a site, whose words must not call everyone in a channel or disguise a link.
   */
  private static String withoutChatMarkup(String text) {
    return text.replace('<', '‹')
        .replace('>', '›')
        .replace("](", "] (")
        .replaceAll("(?<!\\w)@", "@ ");
  }
}
