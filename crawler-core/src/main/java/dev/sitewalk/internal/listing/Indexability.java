package dev.sitewalk.internal.listing;

import dev.sitewalk.internal.fetch.MediaTypes;
import dev.sitewalk.internal.store.Answer;
import dev.sitewalk.internal.store.Content;
import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.Scope;
import dev.sitewalk.result.Reason;
import dev.sitewalk.sitemap.SitemapEntry;
import org.jspecify.annotations.Nullable;

/** Whether a URL's own answer lets it be listed. */
final class Indexability {
  private Indexability() {}

  /** Returns null if it does. Its canonical and other pages may still keep it out. */
  static @Nullable Reason of(Row row, Scope scope) {
    Answer answer = row.answer();
    Content content = answer.content();
    if (answer.location() != null || answer.redirectTarget() != 0) {
      return Reason.REDIRECT;
    }
    if (content == null) {
      return row.fault() != null
          ? Reason.FAILED
          : answer.isSoft404() ? Reason.SOFT_404 : Reason.HTTP_ERROR;
    }
    if (!MediaTypes.isListable(content.mediaType())) {
      return Reason.MEDIA_TYPE;
    }
    if (row.directives().noindex() != null) {
      return Reason.NOINDEX;
    }
    // Only the start page gets here without the scope's consent.
    PageUrl url = row.url();
    Reason refusal =
        url.toString().length() > SitemapEntry.MAX_URL_LENGTH || scope.exclusion(url) != null
            ? scope.refusal(url)
            : null;
    return refusal != null ? refusal : scope.unlisting(url) != null ? Reason.UNLISTED : null;
  }
}
