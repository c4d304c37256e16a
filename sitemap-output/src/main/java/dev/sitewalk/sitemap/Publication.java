package dev.sitewalk.sitemap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * What {@link SitemapWriter#publish} left in the folder.
 *
 * @param urls how many entries the sitemap holds
 * @param files all its files, each index before its parts
 * @param changed whether any file was written or removed; files that were already right are not
 *     touched
 * @param sitemapUrls the addresses to give search engines, as in robots.txt's {@code Sitemap:}
 *     lines
 */
public record Publication(long urls, List<Path> files, boolean changed, List<String> sitemapUrls) {
  /**
   * Returns a SHA-256 of its files' names and bytes as they are now, which is the same on any
   * machine.
   */
  public String checksum() throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Path file : files) {
        digest.update((file.getFileName() + "/" + Files.size(file) + "/").getBytes(UTF_8));
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException everyJavaHasIt) {
      throw new IllegalStateException(everyJavaHasIt);
    }
  }
}
