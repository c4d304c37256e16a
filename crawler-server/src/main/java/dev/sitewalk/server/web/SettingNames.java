package dev.sitewalk.server.web;

import dev.sitewalk.text.Setting;
import java.util.function.Function;

/** What the pages call each setting. */
public record SettingNames(Function<Setting, String> inTheConfigFile)
    implements Function<Setting, String> {
  @Override
  public String apply(Setting setting) {
    return switch (setting) {
      case START -> "The address";
      case EVERY -> "“Crawl every”";
      case CRON -> "“Cron times”";
      case TIMEZONE -> "“Time zone”";
      case MAX_PAGES -> "“Page limit”";
      case MAX_DEPTH -> "“Click limit”";
      case DELAY -> "“Delay”";
      case INCLUDE -> "“Include”";
      case EXCLUDE -> "“Exclude”";
      case UNLIST -> "“Unlist”";
      case KEEP -> "“Keep”";
      case STRIP_PARAM -> "“Strip parameters”";
      case KEEP_PARAM -> "“Keep parameters”";
      case CHECK -> "“Also check” in the settings";
      case STRATEGY -> "“Strategy”";
      case FOLLOW_NOFOLLOW -> "“Follow nofollow links” in the settings";
      case NO_TRAP_DETECTION -> "“Fetch views and traps” in the settings";
      case FORCE -> "“Publish anyway”";
      default -> inTheConfigFile.apply(setting);
    };
  }
}
