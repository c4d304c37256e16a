package dev.sitewalk.internal.validate;

import dev.sitewalk.internal.page.Dates;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.sitemap.SitemapEntry;
import dev.sitewalk.sitemap.W3cDate;
import dev.sitewalk.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the kinds of value that a sitemap holds. */
record Values(Faults faults, Instant now) {
  private static final Pattern UNESCAPED =
      Pattern.compile("[^!-~]|[\"<>\\\\^`{|}]|%(?![\\da-fA-F]{2})");

  /** Returns the URL, or null if the text is none at all. */
  @Nullable PageUrl url(int line, String what, String text) {
    PageUrl url = text.matches("(?is)https?://[^/].*") ? PageUrl.parse(text) : null;
    String shown = what + " " + Faults.quote(text.replaceFirst("//[^/]*@", "//…@"));
    Matcher unescaped = UNESCAPED.matcher(text);
    if (url == null) {
      faults.add(line, shown + " is not a full, valid URL; write it like https://example.com/page");
    } else if (unescaped.find() || text.indexOf('[', "https://[".length()) >= 0) {
      faults.add(
          line,
          shown
              + " has characters that must be percent-encoded; write "
              + Words.cut(url.toString(), 300));
    } else if (text.length() > SitemapEntry.MAX_URL_LENGTH) {
      faults.add(
          line,
          what + " has " + Words.number(text.length()) + " characters; it must have under 2,048");
    } else if (text.matches("[^/]*//[^/]*@.*")) {
      faults.add(line, shown + " holds a login; remove it");
    } else if (text.contains("&amp;")) {
      faults.add(line, shown + " is escaped twice; write &amp; once");
    }
    return url;
  }

  /** Returns the moment, or null if the date is bad. */
  @Nullable Instant date(Tag tag, boolean mayLieAhead) {
    String text = tag.text();
    W3cDate date = W3cDate.parse(text);
    Instant instant = date == null ? null : date.instant();
    if (instant == null) {
      faults.add(
          tag.line(),
          tag.name()
              + " "
              + Faults.quote(text)
              + " is not a W3C date; write it like 2024-12-23, or with a time and its zone like 2024-12-23T18:00:15Z");
    } else if (!mayLieAhead && instant.isAfter(now.plus(Duration.ofDays(1)))) {
      faults.add(
          tag.line(), tag.name() + " " + text + " is in the future; state the real date or none");
    } else if (instant.isBefore(Dates.FIRST_WEB_PAGE)) {
      faults.add(
          tag.line(),
          tag.name() + " " + text + " is older than the web; state the real date or none");
    }
    return instant;
  }

  void number(Tag tag, String form, double least, double most, String range) {
    if (!tag.text().matches(form)
        || Double.parseDouble(tag.text()) < least
        || Double.parseDouble(tag.text()) > most) {
      faults.add(tag.line(), tag.name() + " " + Faults.quote(tag.text()) + " must be " + range);
    }
  }

  void oneOf(Tag tag, List<String> allowed) {
    if (!allowed.contains(tag.text())) {
      faults.add(
          tag.line(),
          tag.name()
              + " "
              + Faults.quote(tag.text())
              + " must be one of "
              + String.join(", ", allowed));
    }
  }

  /** Returns the child, or reports that it is missing or empty. */
  Optional<Tag> required(Tag parent, String child) {
    Optional<Tag> found =
        parent.first(child).filter(tag -> !tag.text().isEmpty() || !tag.children().isEmpty());
    if (found.isEmpty()) {
      faults.add(
          parent.line(),
          "<" + parent.name() + "> has no <" + child + ">, which is required; add one");
    }
    return found;
  }
}
