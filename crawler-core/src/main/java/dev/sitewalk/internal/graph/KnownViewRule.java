package dev.sitewalk.internal.graph;

import dev.sitewalk.internal.store.Row;
import dev.sitewalk.internal.url.KnownViews;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;

/** Refuses the {@link KnownViews}. */
final class KnownViewRule implements LinkRule {
  @Override
  public Decision decide(Row next) {
    String pair = KnownViews.parameterOf(next.url());
    if (pair == null) {
      return Decision.FETCH;
    }
    String name = ParameterFilter.nameOf(pair);
    boolean byValue = name.equals("action") || name.equals("do") || name.equals("redirect");
    return new Decision.View(
        "with `" + (byValue ? pair : name) + "`",
        "that parameter is always a view of a page, or an action on it",
        Message.setting(Setting.KEEP_PARAM, name));
  }
}
