package dev.sitewalk.options;

import static dev.sitewalk.result.InvalidSettingException.require;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a sitemap is uploaded: a folder on an SFTP or FTPS server, or in an S3 bucket. Immutable.
 * Uploading needs {@code dev.sitewalk:crawler-upload} on the class path.
 */
public final class Destination {
  private static final Pattern FINGERPRINT = Pattern.compile("(?i:SHA256:)?([A-Za-z0-9+/]{43})=?");

  /** How the files travel. */
  public enum Protocol {
    SFTP,
    FTPS,
    S3
  }

  private final UploadAddress address;
  private final String user;
  private final String password;
  private final List<Path> sshKeys;
  private final List<Path> knownHosts;
  private final @Nullable String sshFingerprint;
  private final @Nullable String s3Endpoint;
  private final @Nullable String s3Region;
  private final @Nullable String s3Token;

  private Destination(Builder builder) {
    address = builder.address;
    user = builder.user;
    password = builder.password;
    sshKeys =
        builder.sshKey != null
            ? List.of(builder.sshKey)
            : password.isEmpty() ? builder.usualSshKeys : List.of();
    knownHosts = builder.knownHosts;
    sshFingerprint = builder.sshFingerprint;
    s3Endpoint = builder.s3Endpoint;
    s3Region = builder.s3Region;
    s3Token = builder.s3Token;
  }

  /**
   * Starts from an address such as {@code sftp://me:password@host/var/www}, {@code
   * ftps://me:password@host/public_html} or {@code s3://bucket/folder}. A path that begins with
   * {@code /~/} starts in the login's own folder.
   *
   * @throws InvalidSettingException with a message that holds no password
   */
  public static Builder at(String url) {
    return new Builder(url.strip());
  }

  public Protocol protocol() {
    return address.protocol();
  }

  /** Returns the server, or for S3 the bucket. */
  public String host() {
    return address.host();
  }

  public int port() {
    return address.port();
  }

  /**
   * Returns the folder with no final slash. It is relative, or empty, if it starts in the login's
   * own.
   */
  public String folder() {
    return address.folder();
  }

  /** Returns the login's name, or for S3 the access key's id. */
  public String user() {
    return user;
  }

  /** Returns the password, an SSH key's passphrase, or S3's secret key; empty if there is none. */
  public String password() {
    return password;
  }

  public List<Path> sshKeys() {
    return sshKeys;
  }

  public List<Path> knownHosts() {
    return knownHosts;
  }

  public @Nullable String sshFingerprint() {
    return sshFingerprint;
  }

  public @Nullable String s3Endpoint() {
    return s3Endpoint;
  }

  public @Nullable String s3Region() {
    return s3Region;
  }

  public @Nullable String s3Token() {
    return s3Token;
  }

  /** Returns the address without its password. */
  @Override
  public String toString() {
    return address.toString();
  }

  /** A bad value throws {@link InvalidSettingException} at once. */
  public static final class Builder {
    private final UploadAddress address;
    private String user;
    private String password;
    private @Nullable Path sshKey;
    private List<Path> usualSshKeys = List.of();
    private List<Path> knownHosts = List.of();
    private @Nullable String sshFingerprint;
    private @Nullable String s3Endpoint;
    private @Nullable String s3Region;
    private @Nullable String s3Token;

    private Builder(String url) {
      address = UploadAddress.parse(url);
      user = address.user();
      password = address.password();
    }

    /**
     * Takes what other tools do from this machine: {@code ~/.ssh/known_hosts} and the usual keys
     * beside it, and the {@code AWS_*} variables. A login in the address, and an endpoint that is
     * set already, stay.
     */
    public Builder environment(Map<String, String> variables) {
      Function<String, Optional<String>> variable =
          name ->
              Optional.ofNullable(variables.get(name))
                  .map(String::strip)
                  .filter(value -> !value.isEmpty());
      Path ssh = Path.of(variable.apply("HOME").orElse(System.getProperty("user.home")), ".ssh");
      knownHosts = List.of(ssh.resolve("known_hosts"), Path.of("/etc/ssh/ssh_known_hosts"));
      usualSshKeys =
          Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
              .map(ssh::resolve)
              .filter(Files::isReadable)
              .toList();
      if (address.protocol() == Protocol.S3) {
        if (user.isEmpty()) {
          user = variable.apply("AWS_ACCESS_KEY_ID").orElse("");
          password = variable.apply("AWS_SECRET_ACCESS_KEY").orElse("");
          s3Token = variable.apply("AWS_SESSION_TOKEN").orElse(null);
        }
        s3Region =
            variable
                .apply("AWS_REGION")
                .or(() -> variable.apply("AWS_DEFAULT_REGION"))
                .orElse(null);
        variable
            .apply("AWS_ENDPOINT_URL_S3")
            .or(() -> variable.apply("AWS_ENDPOINT_URL"))
            .filter(url -> s3Endpoint == null)
            .ifPresent(this::s3Endpoint);
      }
      return this;
    }

    /** Sets the password, an SSH key's passphrase, or S3's secret key. */
    public Builder password(String password) {
      require(
          password.chars().noneMatch(Character::isISOControl),
          Setting.PUBLISH,
          "has a line break or another control character in its password");
      this.password = password;
      return this;
    }

    /** Logs in with this private key. */
    public Builder sshKey(Path file) {
      require(address.protocol() == Protocol.SFTP, Setting.SSH_KEY, "is for an sftp:// address");
      require(
          Files.isReadable(file) && !Files.isDirectory(file),
          Setting.SSH_KEY,
          "cannot read " + file);
      sshKey = file;
      return this;
    }

    /** Trusts the server that has this key, as {@code ssh-keygen -l} prints it, and no other. */
    public Builder sshFingerprint(String fingerprint) {
      require(
          address.protocol() == Protocol.SFTP,
          Setting.SSH_FINGERPRINT,
          "is for an sftp:// address");
      Matcher hash = FINGERPRINT.matcher(fingerprint.strip());
      require(
          hash.matches(), Setting.SSH_FINGERPRINT, "takes SHA256: and the 43 characters after it");
      sshFingerprint = "SHA256:" + hash.group(1);
      return this;
    }

    /** Names a store other than Amazon's. */
    public Builder s3Endpoint(String url) {
      require(address.protocol() == Protocol.S3, Setting.S3_ENDPOINT, "is for an s3:// address");
      PageUrl endpoint = TypedUrl.parse(url, Setting.S3_ENDPOINT).url();
      require(
          endpoint.pathAndQuery().equals("/"),
          Setting.S3_ENDPOINT,
          "takes the store's address alone, with no bucket or path");
      s3Endpoint = endpoint.origin();
      return this;
    }

    public Destination build() {
      require(
          !user.isEmpty() && (address.protocol() == Protocol.SFTP || !password.isEmpty()),
          Setting.PUBLISH,
          switch (address.protocol()) {
            case SFTP -> "needs a user's name, as in sftp://user@host/folder";
            case FTPS -> "needs a login, as in ftps://user:password@host/folder";
            case S3 ->
                "needs an access key and its secret, as in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
          });
      return new Destination(this);
    }
  }
}
