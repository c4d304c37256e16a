package dev.sitewalk.upload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitewalk.internal.deliver.RemoteFolder;
import dev.sitewalk.internal.fetch.Credentials;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.MinioClient;
import io.minio.RemoveObjectArgs;
import io.minio.Result;
import io.minio.UploadObjectArgs;
import io.minio.credentials.StaticProvider;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okhttp3.OkHttpClient;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The objects under one prefix of a bucket, in Amazon's S3 or any store that speaks its protocol.
 */
final class S3Folder implements RemoteFolder {
  private static final String AMAZON = "https://s3.amazonaws.com";

  /**
   * A sitemap's file is at most 50 MiB, and goes in one request so that no half of an upload is
   * left.
   */
  private static final long PART_BYTES = 64 << 20;

  private final HttpClients clients;
  private final PageUrl endpoint;
  private final OkHttpClient http;
  private final MinioClient s3;
  private final String bucket;
  private final String folder;

  private interface Step {
    void run() throws MinioException, IOException;
  }

  private S3Folder(Destination destination, HttpOptions network) {
    endpoint = requireNonNull(PageUrl.parse(requireNonNullElse(destination.s3Endpoint(), AMAZON)));
    clients = new HttpClients(network, new Credentials(endpoint, List.of()));
    // A large file may take any time, for as long as it keeps moving.
    http =
        clients
            .forLibrary(endpoint)
            .newBuilder()
            .callTimeout(Duration.ZERO)
            .readTimeout(network.timeout())
            .writeTimeout(network.timeout())
            .build();
    MinioClient.Builder builder =
        MinioClient.builder()
            .endpoint(endpoint.origin())
            .credentialsProvider(
                new StaticProvider(
                    destination.user(), destination.password(), destination.s3Token()))
            .httpClient(http);
    Optional.ofNullable(destination.s3Region()).ifPresent(builder::region);
    s3 = builder.build();
    bucket = destination.host();
    folder = destination.folder().isEmpty() ? "" : destination.folder() + "/";
  }

  static RemoteFolder open(Destination destination, HttpOptions network) throws IOException {
    try {
      return new S3Folder(destination, network);
    } catch (IllegalArgumentException badRegionOrEndpoint) {
      throw new IOException(badRegionOrEndpoint.getMessage(), badRegionOrEndpoint);
    }
  }

  @Override
  public List<String> list(String prefix) throws IOException {
    List<String> names = new ArrayList<>();
    attempt(
        "list the bucket",
        () -> {
          for (Result<Item> listed :
              s3.listObjects(
                  ListObjectsArgs.builder().bucket(bucket).prefix(folder + prefix).build())) {
            Item item = listed.get();
            if (!item.isDir()) {
              names.add(item.objectName().substring(folder.length()));
            }
          }
        });
    return names;
  }

  @Override
  public void download(String name, OutputStream to) throws IOException {
    attempt(
        "read " + name,
        () -> {
          try (InputStream in =
              s3.getObject(GetObjectArgs.builder().bucket(bucket).object(folder + name).build())) {
            in.transferTo(to);
          }
        });
  }

  @Override
  public void upload(Path file, String name) throws IOException {
    attempt(
        "write " + name,
        () ->
            s3.uploadObject(
                UploadObjectArgs.builder()
                    .bucket(bucket)
                    .object(folder + name)
                    .filename(file.toString(), PART_BYTES)
                    .contentType(typeOf(name))
                    .build()));
  }

  private static String typeOf(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "gz" -> "application/gzip";
      case "txt" -> "text/plain";
      case "html" -> "text/html";
      default -> "application/xml";
    };
  }

  @Override
  public boolean renames() {
    return false;
  }

  @Override
  public void rename(String from, String to) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(String name) throws IOException {
    attempt(
        "remove " + name,
        () ->
            s3.removeObject(
                RemoveObjectArgs.builder().bucket(bucket).object(folder + name).build()));
  }

  @Override
  public void close() {
    clients.close();
    http.dispatcher().executorService().shutdown();
  }

  /** A store's own message may quote the request, with its token, so only its code is shown. */
  private void attempt(String what, Step step) throws IOException {
    try {
      step.run();
    } catch (MinioException | IOException | RuntimeException e) {
      ErrorResponseException refusal =
          ExceptionUtils.throwableOfType(e, ErrorResponseException.class);
      IOException network = ExceptionUtils.throwableOfType(e, IOException.class);
      String why =
          refusal != null
              ? explain(refusal.errorResponse().code())
              : network != null
                  ? clients.failure(endpoint, network).describe()
                  : e instanceof IllegalArgumentException
                      ? String.valueOf(e.getMessage())
                      : "the store failed, or is no S3 store";
      throw new IOException("could not " + what + " (" + why + ")", e);
    }
  }

  private static String explain(String code) {
    return code
        + switch (code) {
          case "SignatureDoesNotMatch", "InvalidAccessKeyId" ->
              ": check the access key and its secret";
          case "AccessDenied" -> ": the key must be allowed to list, read, write and delete there";
          case "AuthorizationHeaderMalformed", "PermanentRedirect" -> ": check the region";
          default -> "";
        };
  }
}
