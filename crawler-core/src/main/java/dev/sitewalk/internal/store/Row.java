package dev.sitewalk.internal.store;

import dev.sitewalk.internal.url.PageUrl;
import org.jspecify.annotations.Nullable;

/** A URL with its id and, if it was ever asked for, its record. */
public record Row(int id, PageUrl url, @Nullable PageRecord record) {
  public PageRecord.@Nullable Content content() {
    return record == null ? null : record.content();
  }
}
