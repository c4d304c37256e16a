package dev.sitewalk.cli.flags;

import dev.sitewalk.Webhook;
import dev.sitewalk.options.Destination;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.server.round.Recipient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the sitemap is uploaded, and who hears of a failure. */
public final class PublishFlags {
  @Option(
      names = "--publish",
      paramLabel = "URL",
      description =
          "Upload to sftp://user@host/folder, ftps://user:'$${VAR}'@host/folder or s3://bucket/folder.")
  private @Nullable String publish;

  @Option(
      names = "--ssh-key",
      paramLabel = "FILE",
      description = "The private key for SFTP. Default: the usual ones in ~/.ssh.")
  private @Nullable Path sshKey;

  @Option(
      names = "--ssh-fingerprint",
      paramLabel = "SHA256:…",
      description = "Trust the SSH server with this key. Default: those in known_hosts.")
  private @Nullable String sshFingerprint;

  @Option(
      names = "--s3-endpoint",
      paramLabel = "URL",
      description = "The S3 store's address. Default: Amazon's.")
  private @Nullable String s3Endpoint;

  @Option(
      names = "--notify",
      paramLabel = "URL",
      description =
          "Post to this webhook when a crawl fails or its result is not trusted, and when it works again.")
  private @Nullable String notify;

  /**
   * A config file may give a key or an endpoint once for all its sites, so one for another protocol
   * is passed over.
   */
  public @Nullable Destination destination(Map<String, String> environment) {
    if (publish == null) {
      return null;
    }
    String url = Secrets.expandInUrl("--publish", publish, environment).strip();
    Destination.Builder destination = Destination.at(url);
    if (url.matches("(?is)sftp:.*")) {
      Optional.ofNullable(sshKey).ifPresent(destination::sshKey);
      Optional.ofNullable(sshFingerprint)
          .map(typed -> Secrets.expand("--ssh-fingerprint", typed, environment))
          .ifPresent(destination::sshFingerprint);
    } else if (url.matches("(?is)s3:.*") && s3Endpoint != null) {
      destination.s3Endpoint(Secrets.expand("--s3-endpoint", s3Endpoint, environment));
    }
    return destination.environment(environment).build();
  }

  public List<Recipient> recipients(Map<String, String> environment, HttpOptions http) {
    return notify == null
        ? List.of()
        : List.of(
            new Recipient(Webhook.at(Secrets.expandInUrl("--notify", notify, environment)), http));
  }
}
