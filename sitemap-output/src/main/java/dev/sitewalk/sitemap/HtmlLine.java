package dev.sitewalk.sitemap;

/**
 * A page as the HTML sitemap spools it. Its section is empty at the top level. No field has a tab
 * or a line break.
 */
record HtmlLine(String section, String url, String title, String path, String heading, int level) {
  static HtmlLine parse(String text) {
    String[] fields = text.split("\t", -1);
    return new HtmlLine(
        fields[0], fields[1], fields[2], fields[3], fields[4], Integer.parseInt(fields[5]));
  }

  String text(String underSection) {
    return String.join("\t", underSection, url, title, path, heading, String.valueOf(level)) + "\n";
  }
}
