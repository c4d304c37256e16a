package dev.sitewalk.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.text.Words;
import io.javalin.http.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a long list, with the addresses of its neighbours. */
public record Pager(
    int from, int to, String shown, @Nullable String previous, @Nullable String next) {
  private static final int PAGE = 50;

  static Pager of(Context request, int total) {
    int last = Math.max(1, (total + PAGE - 1) / PAGE);
    int page =
        Math.min(last, Sites.number(request.queryParam("page"), "page", 1, Integer.MAX_VALUE));
    int from = (page - 1) * PAGE;
    int to = Math.min(total, from + PAGE);
    String others = requireNonNullElse(request.queryString(), "").replaceAll("(^|&)page=[^&]*", "");
    String base = "?" + others + (others.isEmpty() ? "" : "&") + "page=";
    return new Pager(
        from,
        to,
        last == 1
            ? ""
            : Words.number(from + 1L) + " to " + Words.number(to) + " of " + Words.number(total),
        page > 1 ? base + (page - 1) : null,
        page < last ? base + (page + 1) : null);
  }

  <T> List<T> of(List<T> all) {
    return all.subList(from, to);
  }
}
