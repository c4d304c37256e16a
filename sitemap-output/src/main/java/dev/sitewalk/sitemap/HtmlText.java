package dev.sitewalk.sitemap;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The markup of the HTML sitemap. Text arguments are already escaped. */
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
      h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #8886; }
      ul { columns: 22rem; column-gap: 2rem; padding: 0; list-style: none; }
      li { break-inside: avoid; padding: .2rem 0; overflow-wrap: anywhere; }
      a { text-decoration: none; }
      a:hover, a:focus { text-decoration: underline; }
      nav { display: flex; gap: 1.5rem; margin: 1.5rem 0; }
      </style>
      """;

  private HtmlText() {}

  static String page(String title, String pager, Map<String, List<String>> linksBySection) {
    StringBuilder html =
        new StringBuilder("<!doctype html>\n" + FileFamily.SIGNATURE + "\n" + HEAD);
    html.append("<title>").append(title).append("</title>\n</head>\n<body>\n");
    html.append("<h1>").append(title).append("</h1>\n").append(pager).append("<main>\n");
    linksBySection.forEach(
        (section, links) -> {
          html.append("<h2>").append(section).append("</h2>\n<ul>\n");
          links.forEach(link -> html.append("<li>").append(link).append("</li>\n"));
          html.append("</ul>\n");
        });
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
    return "<a href=\"" + Markup.escape(url) + "\">" + text + "</a>";
  }
}
