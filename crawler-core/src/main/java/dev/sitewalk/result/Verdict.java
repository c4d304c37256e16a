package dev.sitewalk.result;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a URL is listed and, if not, the exact cause. Later versions may add verdicts. */
public sealed interface Verdict {
  /** Returns null if the URL is listed. */
  @Nullable Reason reason();

  /** Returns the cause, in words that can follow the URL and a colon. */
  Message cause();

  /** It is in the sitemap. */
  record Listed() implements Verdict {
    @Override
    public @Nullable Reason reason() {
      return null;
    }

    @Override
    public Message cause() {
      return Message.of("it is listed");
    }
  }

  /** robots.txt bars it, by this rule. */
  record Barred(String rule) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.ROBOTS;
    }

    @Override
    public Message cause() {
      return Message.of(rule);
    }
  }

  /** It carries this meta tag or header. */
  record Noindex(String directive) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.NOINDEX;
    }

    @Override
    public Message cause() {
      return Message.of("it carries ", directive);
    }
  }

  /** It names another URL as canonical. */
  record NotCanonical(String canonical) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.CANONICAL;
    }

    @Override
    public Message cause() {
      return Message.of("it names ", canonical, " as canonical");
    }
  }

  /** It is a copy of a listed page: to the byte, or in its title, texts, links and images. */
  record Duplicate(String original, boolean sameBytes) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.DUPLICATE;
    }

    @Override
    public Message cause() {
      return Message.of(
          sameBytes
              ? "it serves the same bytes as "
              : "it has the same title, texts, links and images as ",
          original);
    }
  }

  /** It leads to another URL. */
  record Redirect(Means means, int status, String target) implements Verdict {
    /** What sends a visitor on. */
    public enum Means {
      HTTP,
      REFRESH,
      SCRIPT,
      SESSION_ID
    }

    @Override
    public Reason reason() {
      return Reason.REDIRECT;
    }

    @Override
    public Message cause() {
      String how =
          switch (means) {
            case HTTP -> "it redirects (" + status + ")";
            case REFRESH -> "a refresh or a script sends visitors on at once";
            case SCRIPT -> "a script on it changes the location";
            case SESSION_ID -> "it answers " + status + " without a session id, so the crawl went";
          };
      return Message.of(how, " to ", target);
    }
  }

  /** It redirects, but never to a page. */
  record BrokenRedirect(String how) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.REDIRECT;
    }

    @Override
    public Message cause() {
      return Message.of(how);
    }
  }

  /** It redirects to another page on each load, and so leads nowhere. */
  record RandomRedirect(int status) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.REDIRECT;
    }

    @Override
    public Message cause() {
      return Message.of(
          "it redirects (", status, ") to another page on each load, so it is not followed");
    }
  }

  /** It has nothing but a password form. */
  record Locked() implements Verdict {
    @Override
    public Reason reason() {
      return Reason.LOCKED;
    }

    @Override
    public Message cause() {
      return Message.of("it shows nothing but a password form");
    }
  }

  /** It adds nothing to another page, or the samples of its kind did not. */
  record View(Message evidence) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.VIEW;
    }

    @Override
    public Message cause() {
      return evidence;
    }
  }

  /** It answered 404 or the like. */
  record HttpError(int status) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.HTTP_ERROR;
    }

    @Override
    public Message cause() {
      return Message.of("HTTP ", status);
    }
  }

  /** It answers 200, but with what the site says of an address that it does not have. */
  record Soft404() implements Verdict {
    @Override
    public Reason reason() {
      return Reason.SOFT_404;
    }

    @Override
    public Message cause() {
      return Message.of("it answers 200, but with the page that a made-up address gets");
    }
  }

  /** It could not be fetched, and no earlier answer stands in. */
  record Failed(String fault) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.FAILED;
    }

    @Override
    public Message cause() {
      return Message.of(fault);
    }
  }

  /** It matches a pattern of URLs not to fetch. */
  record Excluded(String pattern) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.EXCLUDED;
    }

    @Override
    public Message cause() {
      return Message.of("it matches ", Setting.EXCLUDE, " ", pattern);
    }
  }

  /** It matches none of the patterns of URLs to fetch. */
  record NotIncluded(List<String> patterns) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.EXCLUDED;
    }

    @Override
    public Message cause() {
      return Message.of("it matches no ", Setting.INCLUDE, " pattern ", patterns);
    }
  }

  /** It matches a pattern of pages to follow but not to list. */
  record Unlisted(String pattern) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.UNLISTED;
    }

    @Override
    public Message cause() {
      return Message.of("it matches ", Setting.UNLIST, " ", pattern);
    }
  }

  /** No link to it may be followed. */
  record Nofollow() implements Verdict {
    @Override
    public Reason reason() {
      return Reason.NOFOLLOW;
    }

    @Override
    public Message cause() {
      return Message.of("every link to it is nofollow, ugc or sponsored, or on a nofollow page");
    }
  }

  /** It is not under the site's root. */
  record OutOfScope(String root) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.OUT_OF_SCOPE;
    }

    @Override
    public Message cause() {
      return Message.of("it is not under ", root);
    }
  }

  /** It is neither a page nor a document. The type is empty if the server named none. */
  record NotAPage(String mediaType) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.MEDIA_TYPE;
    }

    @Override
    public Message cause() {
      return Message.of(
          mediaType.isEmpty() ? "it has no Content-Type" : "its Content-Type is " + mediaType);
    }
  }

  /** It belongs to this trap. */
  record Trapped(Message trap) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.TRAP;
    }

    @Override
    public Message cause() {
      return Message.of("it is part of a trap: ", trap);
    }
  }

  /** Its address is too long for a sitemap. */
  record TooLong(int length) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.TOO_LONG;
    }

    @Override
    public Message cause() {
      return Message.of(
          "it has ", Words.number(length), " characters once encoded; the most allowed is 2,047");
    }
  }

  /**
   * A limit ended the crawl before it.
   *
   * @param limits those that were in force
   */
  record BeyondLimit(Message limits) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.LIMIT;
    }

    @Override
    public Message cause() {
      return Message.of("it was not fetched within ", limits);
    }
  }

  /** Fetching it would end the login. */
  record SignOut() implements Verdict {
    @Override
    public Reason reason() {
      return Reason.SIGN_OUT;
    }

    @Override
    public Message cause() {
      return Message.of("it looks like a sign-out link, which would end the login");
    }
  }

  /**
   * It is a file of the build folder that no page links to.
   *
   * @param shell whether it is only a place for a script to fill; if not, the generator's sitemap
   *     omits it
   */
  record UnlinkedFile(boolean shell) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.UNLINKED;
    }

    @Override
    public Message cause() {
      return Message.of(
          "no page links to this file, and ",
          shell
              ? "it has scripts and hardly any text"
              : Message.of(
                  "the generator's own sitemap omits it (",
                  Setting.NO_SITE_SITEMAP,
                  " lists such files)"));
    }
  }

  /**
   * It was in the last sitemap, but this crawl did not get to it.
   *
   * @param why what kept the crawl from the pages that link to it
   */
  record NotReached(Message why) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.UNLINKED;
    }

    @Override
    public Message cause() {
      return Message.of("the crawl did not get to it: ", why);
    }
  }

  /**
   * It was in the last sitemap, but nothing leads to it now.
   *
   * @param answers whether it was asked for, and is still there
   */
  record Unlinked(boolean answers) implements Verdict {
    @Override
    public Reason reason() {
      return Reason.UNLINKED;
    }

    @Override
    public Message cause() {
      return Message.of(
          answers ? "it is still there, but " : "",
          "no page that was reached links to it any more");
    }
  }
}
