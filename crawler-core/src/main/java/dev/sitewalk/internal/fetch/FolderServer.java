package dev.sitewalk.internal.fetch;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import okhttp3.Headers;
import okio.BufferedSource;
import okio.Okio;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Answers requests from a {@link BuildFolder}, as a web server would. */
public final class FolderServer implements Fetcher {
  /**
   * The header that says what a page's relative links start from, where that is not its address.
   */
  public static final String BASE = "Sitewalk-Base";

  private static final FetchResult NOT_FOUND = new FetchResult.HttpError(404, Headers.of(), "");

  private final BuildFolder folder;
  private final @Nullable Path spool;

  FolderServer(Path folder, PageUrl root, Instant now, @Nullable Path spool) {
    this.folder = new BuildFolder(folder, root, now);
    this.spool = spool;
  }

  public BuildFolder files() {
    return folder;
  }

  @Override
  public FetchResult fetch(FetchRequest request) {
    PageUrl url = request.url();
    try {
      Path file = folder.fileOf(url);
      return file == null || !folder.isServed(file) ? NOT_FOUND : serve(file, request);
    } catch (IOException e) {
      return new FetchResult.Failure(
          FetchResult.Failure.Kind.FINAL,
          String.valueOf(CrawlException.ofFile("read", url.path(), e).getMessage()));
    }
  }

  private FetchResult serve(Path file, FetchRequest request) throws IOException {
    FetchRequest.Want want = request.want();
    String type = MediaTypes.ofFile(file);
    Headers.Builder headers = new Headers.Builder();
    if (BuildFolder.isIndexFile(file) && !request.url().path().endsWith("/")) {
      headers.add(BASE, folder.urlOf(file).toString());
    }
    if (folder.hasTrueFileTimes()) {
      headers.add("Last-Modified", Files.getLastModifiedTime(file).toInstant());
    }
    if (want.maxBytes == 0) {
      return new FetchResult.Ok(headers.build(), type, null);
    }
    if (want == FetchRequest.Want.PAGE && !MediaTypes.isHtml(type)) {
      if (MediaTypes.isListable(type)) {
        headers
            .add("ETag", String.valueOf(FileUtils.checksumCRC32(file.toFile())))
            .add("Content-Length", String.valueOf(Files.size(file)));
      }
      return new FetchResult.Ok(headers.build(), type, null);
    }
    try (BufferedSource source = Okio.buffer(Okio.source(file))) {
      return Body.asResult(source, want, headers.build(), type, spool);
    }
  }
}
