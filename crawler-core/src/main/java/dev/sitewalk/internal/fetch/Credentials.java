package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.SameSite;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.Request;

/** Secret headers, and the only origin that may see them. */
public final class Credentials {
  private final PageUrl typed;

  private final Headers headers;

  public Credentials(PageUrl typed, List<Map.Entry<String, String>> headers) {
    this.typed = typed;

    Headers.Builder all = new Headers.Builder();
    headers.forEach(header -> all.add(header.getKey(), header.getValue()));
    this.headers = all.build();
  }

  /** Returns whether this is the host as typed or its {@code www.} twin. */
  boolean isSite(PageUrl url) {
    return SameSite.host(typed, url);
  }

  boolean isEmpty() {
    return headers.size() == 0;
  }

  /** Adds the headers to a request, if it may see them. */
  void addTo(Request.Builder request, PageUrl url) {
    if (SameSite.login(typed, url)) {
      headers.names().forEach(request::removeHeader);
      for (int i = 0; i < headers.size(); i++) {
        request.addHeader(headers.name(i), headers.value(i));
      }
    }
  }
}
