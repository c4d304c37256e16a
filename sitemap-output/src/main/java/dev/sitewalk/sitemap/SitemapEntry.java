package dev.sitewalk.sitemap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a sitemap. Make one with {@link #of} or {@link #builder}.
 *
 * @param loc the absolute, percent-encoded address
 * @param lastmod when its content last changed
 * @param changefreq how often it changes
 * @param priority its importance within the site, from 0 to 1
 * @param title its link text in the HTML sitemap
 * @param images the addresses of its images, {@link #MAX_IMAGES} at most
 * @param videos the videos on it
 * @param alternates all its language versions, itself included
 * @param news what the news sitemap says of it
 */
public record SitemapEntry(
    String loc,
    @Nullable W3cDate lastmod,
    @Nullable ChangeFrequency changefreq,
    @Nullable Double priority,
    @Nullable String title,
    List<String> images,
    List<Video> videos,
    List<Alternate> alternates,
    @Nullable NewsArticle news) {
  /** The longest address that the protocol allows. */
  public static final int MAX_URL_LENGTH = 2047;

  /** The most images that an entry may name. */
  public static final int MAX_IMAGES = 1000;

  /** Refuses values that would make a sitemap invalid. */
  public SitemapEntry {
    Locations.check(loc);
    if (priority != null && !(priority >= 0 && priority <= 1)) {
      throw new IllegalArgumentException("priority must be from 0 to 1: " + priority);
    }
    if (images.size() > MAX_IMAGES) {
      throw new IllegalArgumentException("An entry may name 1,000 images at most: " + loc);
    }
    images = List.copyOf(images);
    images.forEach(Locations::check);
    videos = List.copyOf(videos);
    alternates = List.copyOf(alternates);
  }

  /** Returns an entry with an address alone. */
  public static SitemapEntry of(String loc) {
    return builder(loc).build();
  }

  /** Starts an entry for an address. */
  public static Builder builder(String loc) {
    return new Builder(loc);
  }

  /** Sets an entry's optional fields, which {@link SitemapEntry} describes. Null leaves one out. */
  public static final class Builder {
    private final String loc;
    private @Nullable W3cDate lastmod;
    private @Nullable ChangeFrequency changefreq;
    private @Nullable Double priority;
    private @Nullable String title;
    private List<String> images = List.of();
    private List<Video> videos = List.of();
    private List<Alternate> alternates = List.of();
    private @Nullable NewsArticle news;

    private Builder(String loc) {
      this.loc = loc;
    }

    public Builder lastmod(@Nullable W3cDate lastmod) {
      this.lastmod = lastmod;
      return this;
    }

    public Builder changefreq(@Nullable ChangeFrequency changefreq) {
      this.changefreq = changefreq;
      return this;
    }

    public Builder priority(@Nullable Double priority) {
      this.priority = priority;
      return this;
    }

    public Builder title(@Nullable String title) {
      this.title = title;
      return this;
    }

    public Builder images(List<String> images) {
      this.images = images;
      return this;
    }

    public Builder videos(List<Video> videos) {
      this.videos = videos;
      return this;
    }

    public Builder alternates(List<Alternate> alternates) {
      this.alternates = alternates;
      return this;
    }

    public Builder news(@Nullable NewsArticle news) {
      this.news = news;
      return this;
    }

    public SitemapEntry build() {
      return new SitemapEntry(
          loc, lastmod, changefreq, priority, title, images, videos, alternates, news);
    }
  }
}
