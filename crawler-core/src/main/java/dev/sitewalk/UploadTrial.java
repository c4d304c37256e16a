package dev.sitewalk;

import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.internal.deliver.Uploader;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Whether a sitemap could be uploaded to a destination.
 *
 * @param problem null if it could
 * @param fingerprint that of an SSH server which is not trusted yet
 */
public record UploadTrial(@Nullable Message problem, @Nullable String fingerprint) {
  private static final String NAME = "sitewalk-test.txt";

  /**
   * Logs in, lists the folder, and writes and removes a small file. {@code http} gives the time-out
   * and the certificates.
   */
  public static UploadTrial of(Destination destination, HttpOptions http) {
    try (RemoteFolder remote = RemoteFolder.open(destination, http.forAnotherSite().build())) {
      Path file =
          Files.writeString(
              Files.createTempFile("sitewalk-", ".txt"), "This file may be deleted.\n");
      try {
        String name = System.nanoTime() + "-" + NAME;
        remote.list(name);
        remote.upload(file, name);
        remote.delete(name);
      } finally {
        Files.delete(file);
      }
      return new UploadTrial(null, null);
    } catch (RemoteFolder.UntrustedHost e) {
      return new UploadTrial(
          Message.of(StringUtils.capitalize(e.getMessage()), "."), e.fingerprint());
    } catch (IOException e) {
      return new UploadTrial(Uploader.failure(destination, e).message(), null);
    }
  }
}
