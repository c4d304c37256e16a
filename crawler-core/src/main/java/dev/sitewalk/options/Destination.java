package dev.sitewalk.options;

import static dev.sitewalk.result.InvalidSettingException.require;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a sitemap is uploaded: a folder on an SFTP or FTPS server, or in an S3 bucket. Immutable.
 * Uploading needs {@code dev.sitewalk:crawler-upload} on the class path.
 */
public final class Destination {
  private static final Pattern FORM =
      Pattern.compile(
          "(?s)(?<scheme>[a-zA-Z0-9]+)://(?:(?<user>[^:/]*)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[\\da-fA-F:]+])(?::(?<port>\\d{1,5}))?(?<path>/[^?#@\\p{Cntrl}]*)?");
  private static final Pattern FINGERPRINT = Pattern.compile("(?i:SHA256:)?([A-Za-z0-9+/]{43})=?");

  /** How the files travel. */
  public enum Protocol {
    SFTP,
    FTPS,
    S3
  }

  private final Protocol protocol;
  private final String host;
  private final int port;
  private final String folder;
  private final String user;
  private final String password;
  private final List<Path> sshKeys;
  private final List<Path> knownHosts;
  private final @Nullable String sshFingerprint;
  private final @Nullable String s3Endpoint;
  private final @Nullable String s3Region;
  private final @Nullable String s3Token;

  private Destination(Builder builder) {
    protocol = builder.protocol;
    host = builder.host;
    port = builder.port;
    folder = builder.folder;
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
    return protocol;
  }

  /** Returns the server, or for S3 the bucket. */
  public String host() {
    return host;
  }

  public int port() {
    return port;
  }

  /**
   * Returns the folder with no final slash. It is relative, or empty, if it starts in the login's
   * own.
   */
  public String folder() {
    return folder;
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
    String login = protocol == Protocol.S3 ? "" : user + "@";
    String path =
        folder.startsWith("/") ? folder : protocol == Protocol.S3 ? "/" + folder : "/~/" + folder;
    return protocol.name().toLowerCase(Locale.ROOT)
        + "://"
        + login
        + host
        + (port == defaultPort(protocol) ? "" : ":" + port)
        + path;
  }

  private static int defaultPort(Protocol protocol) {
    return switch (protocol) {
      case SFTP -> 22;
      case FTPS -> 21;
      case S3 -> 0;
    };
  }

  /** A bad value throws {@link InvalidSettingException} at once. */
  public static final class Builder {
    private final Protocol protocol;
    private final String host;
    private final int port;
    private final String folder;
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
      require(
          !url.matches("(?is)ftp://.*"),
          Setting.PUBLISH,
          "refuses plain FTP, which sends the password unencrypted; most such servers take ftps:// too");
      // In me:pw@host/home/me@example.com, either name could be the host that gets the password.
      require(
          !url.matches("(?s)[^@]*@[^/]*/.*@.*"),
          Setting.PUBLISH,
          "has an @ both before and after a slash, so its host is unclear; write the @ of a folder or a password as %40");
      Matcher parts = FORM.matcher(url);
      require(
          parts.matches() && parts.group("scheme").matches("(?i)sftp|ftps|s3"),
          Setting.PUBLISH,
          "takes sftp://user@host/folder, ftps://user:password@host/folder or s3://bucket/folder");
      protocol = Protocol.valueOf(parts.group("scheme").toUpperCase(Locale.ROOT));
      host = parts.group("host");
      port =
          parts.group("port") == null
              ? defaultPort(protocol)
              : Integer.parseInt(parts.group("port"));
      require(
          protocol == Protocol.S3 ? port == 0 : port >= 1 && port <= 65_535,
          Setting.PUBLISH,
          "has a port that it cannot have");
      user = decode(parts.group("user"));
      password = decode(parts.group("password"));
      String path = decode(parts.group("path"));
      require(
          (user + password + path).chars().noneMatch(Character::isISOControl),
          Setting.PUBLISH,
          "has a line break or another control character");
      require(
          !path.matches("(?i).*\\.xml(\\.gz)?"),
          Setting.PUBLISH,
          "takes a folder, in which the files keep their names");
      path = path.length() > 1 ? StringUtils.stripEnd(path, "/") : path;
      folder =
          protocol == Protocol.S3
              ? StringUtils.stripStart(path, "/")
              : path.replaceFirst("^/~(/|$)", "");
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
      if (protocol == Protocol.S3) {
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
      require(protocol == Protocol.SFTP, Setting.SSH_KEY, "is for an sftp:// address");
      require(
          Files.isReadable(file) && !Files.isDirectory(file),
          Setting.SSH_KEY,
          "cannot read " + file);
      sshKey = file;
      return this;
    }

    /** Trusts the server that has this key, as {@code ssh-keygen -l} prints it, and no other. */
    public Builder sshFingerprint(String fingerprint) {
      require(protocol == Protocol.SFTP, Setting.SSH_FINGERPRINT, "is for an sftp:// address");
      Matcher hash = FINGERPRINT.matcher(fingerprint.strip());
      require(
          hash.matches(), Setting.SSH_FINGERPRINT, "takes SHA256: and the 43 characters after it");
      sshFingerprint = "SHA256:" + hash.group(1);
      return this;
    }

    /** Names a store other than Amazon's. */
    public Builder s3Endpoint(String url) {
      require(protocol == Protocol.S3, Setting.S3_ENDPOINT, "is for an s3:// address");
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
          !user.isEmpty() && (protocol == Protocol.SFTP || !password.isEmpty()),
          Setting.PUBLISH,
          switch (protocol) {
            case SFTP -> "needs a user's name, as in sftp://user@host/folder";
            case FTPS -> "needs a login, as in ftps://user:password@host/folder";
            case S3 ->
                "needs an access key and its secret, as in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
          });
      return new Destination(this);
    }

    private static String decode(@Nullable String text) {
      return text == null ? "" : Escapes.decode(text.replaceAll("%(?![\\da-fA-F]{2})", "%25"));
    }
  }
}
