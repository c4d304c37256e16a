package dev.sitewalk.server.round;

import dev.sitewalk.Crawl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Upload;
import dev.sitewalk.text.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a sitemap has got on its way to the site.
 *
 * @param upload null unless one has succeeded
 * @param failure why the upload failed
 * @param notLive why search engines do not get the sitemap; null if the site was not asked
 */
public record Delivery(
    @Nullable Upload upload, @Nullable Message failure, @Nullable List<Message> notLive) {
  public static final Delivery NONE = new Delivery(null, null, null);

  /** Uploads a published crawl, and asks the site for it. A failure undoes no sitemap. */
  static Delivery of(Job job, Crawl crawl) {
    Upload upload = null;
    Message failure = null;
    try {
      upload = job.destination() == null ? null : crawl.upload(job.destination());
    } catch (CrawlException e) {
      failure = e.message();
    }
    boolean asks =
        upload != null
            || (job.checksLive() && (job.destination() != null || !job.followUp().mayUpload()));
    return new Delivery(upload, failure, asks ? crawl.checkLive().orElse(null) : null);
  }
}
