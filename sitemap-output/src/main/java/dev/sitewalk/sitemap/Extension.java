package dev.sitewalk.sitemap;

/** Additions to the XML format that search engines read. */
public enum Extension {
  IMAGES("image", "http://www.google.com/schemas/sitemap-image/1.1"),
  VIDEOS("video", "http://www.google.com/schemas/sitemap-video/1.1"),
  HREFLANG("xhtml", "http://www.w3.org/1999/xhtml"),
  /** Written to a file of its own, such as {@code sitemap-news.xml}. */
  NEWS("news", "http://www.google.com/schemas/sitemap-news/0.9");

  private final String prefix;
  private final String namespace;

  Extension(String prefix, String namespace) {
    this.prefix = prefix;
    this.namespace = namespace;
  }

  /** Returns the XML namespace of the extension's elements. */
  public String namespace() {
    return namespace;
  }

  String declaration() {
    return " xmlns:" + prefix + "=\"" + namespace + "\"";
  }
}
