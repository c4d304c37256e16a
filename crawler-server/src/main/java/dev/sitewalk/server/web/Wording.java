package dev.sitewalk.server.web;

import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.Site;
import dev.sitewalk.server.site.SiteStatus;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Takes out of a site's messages what a browser cannot use: the server's paths, and a button that
 * is not there.
 */
record Wording(SiteView view) {
  private static final Pattern ADVICE_TO_FORCE =
      Pattern.compile("(; if|\\. If) [^.;]*" + SettingNames.PUBLISH_ANYWAY + "\\.");

  /** Returns whether the site's pages have the button. */
  boolean offersForce() {
    SiteStatus.Last last = view.status().last();
    return last != null && last.forcible() && !view.isBusy();
  }

  String now(String message) {
    return offersForce() ? withoutPaths(message) : past(message);
  }

  /** For a message about a round that can no longer be overruled. */
  String past(String message) {
    return ADVICE_TO_FORCE.matcher(withoutPaths(message)).replaceAll(".");
  }

  private String withoutPaths(String message) {
    Site site = view.site();
    String text = message;
    for (Path folder : List.of(site.job().sitemap().folder(), site.job().options().state())) {
      for (Path spelling :
          List.of(folder.toAbsolutePath().normalize(), folder.toAbsolutePath(), folder)) {
        if (!spelling.toString().isEmpty()) {
          String path = "(?<=[\\s(])" + Pattern.quote(spelling.toString());
          text = text.replaceAll(path + Pattern.quote(File.separator), "");
          text =
              spelling.isAbsolute()
                  ? text.replaceAll(path + "(?![\\w-])", "the server's folder")
                  : text;
        }
      }
    }
    return text;
  }
}
