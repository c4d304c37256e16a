package dev.sitewalk.sitemap;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The markup of the HTML sitemap. */
final class HtmlText {
  private static final String HEAD =
      """
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <style>
      :root { color-scheme: light dark; }
      body { font: 1rem/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
      h2 { font-size: 1.2rem; margin-top: 2rem; overflow-wrap: anywhere; border-bottom: 1px solid #8886; }
      ul { columns: 22rem; column-gap: 2rem; padding: 0; list-style: none; }
      li { break-inside: avoid; padding: .2rem 0; overflow-wrap: anywhere; }
      .sub { padding-inline-start: 1.25rem; }
      .subsub { padding-inline-start: 2.5rem; }
      a { text-decoration: none; }
      a:hover, a:focus { text-decoration: underline; }
      nav { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; margin: 1.5rem 0; overflow-wrap: anywhere; }
      </style>
      """;

  /** A heading, as text, and the links under it. */
  record Group(String heading, List<Item> links) {}

  /** A link's markup, and how far it is indented. */
  record Item(String markup, int level) {}

  private HtmlText() {}

  static String page(String title, String pager, List<Group> groups) {
    StringBuilder html =
        new StringBuilder("<!doctype html>\n" + FileFamily.SIGNATURE + "\n" + HEAD);
    html.append("<title>").append(title).append("</title>\n</head>\n<body>\n");
    html.append("<h1>").append(title).append("</h1>\n").append(pager);
    if (groups.size() > 2) {
      html.append("<nav aria-label=\"Sections\">\n");
      for (int i = 0; i < groups.size(); i++) {
        html.append(link("#section-" + (i + 1), groups.get(i).heading())).append('\n');
      }
      html.append("</nav>\n");
    }
    html.append("<main>\n");
    for (int i = 0; i < groups.size(); i++) {
      html.append("<h2 id=\"section-").append(i + 1).append("\" dir=\"auto\">");
      html.append(Markup.escape(groups.get(i).heading())).append("</h2>\n<ul>\n");
      groups
          .get(i)
          .links()
          .forEach(
              link ->
                  html.append(
                          link.level() <= 0
                              ? "<li"
                              : link.level() == 1 ? "<li class=\"sub\"" : "<li class=\"subsub\"")
                      .append(" dir=\"auto\">")
                      .append(link.markup())
                      .append("</li>\n"));
      html.append("</ul>\n");
    }
    return html.append("</main>\n").append(pager).append("</body>\n</html>\n").toString();
  }

  static String pager(@Nullable Path previous, Path contents, @Nullable Path next) {
    return "<nav>"
        + (previous == null ? "" : link(FileFamily.href(previous), "Previous"))
        + link(FileFamily.href(contents), "Contents")
        + (next == null ? "" : link(FileFamily.href(next), "Next"))
        + "</nav>\n";
  }

  static String link(String url, String text) {
    return "<a href=\"" + Markup.escape(url) + "\">" + Markup.escape(text) + "</a>";
  }

  static String aside(String text) {
    return " <small>" + Markup.escape(text) + "</small>";
  }
}
