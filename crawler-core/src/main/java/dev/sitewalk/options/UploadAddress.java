package dev.sitewalk.options;

import static dev.sitewalk.result.InvalidSettingException.require;

import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.options.Destination.Protocol;
import dev.sitewalk.text.Setting;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link Destination}'s address, as a user types it. */
record UploadAddress(
    Protocol protocol, String host, int port, String folder, String user, String password) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?s)(?<scheme>[a-zA-Z0-9]+)://(?:(?<user>[^:/]*)(?::(?<password>.*))?@)?(?<host>[\\w.-]+|\\[[\\da-fA-F:]+])(?::(?<port>\\d{1,5}))?(?<path>/[^?#@\\p{Cntrl}]*)?");

  /** Throws with a message that holds no password. */
  static UploadAddress parse(String url) {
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
    Protocol protocol = Protocol.valueOf(parts.group("scheme").toUpperCase(Locale.ROOT));
    String host = parts.group("host");
    int port =
        parts.group("port") == null ? defaultPort(protocol) : Integer.parseInt(parts.group("port"));
    require(
        protocol == Protocol.S3 ? port == 0 : port >= 1 && port <= 65_535,
        Setting.PUBLISH,
        "has a port that it cannot have");
    String user = decode(parts.group("user"));
    String password = decode(parts.group("password"));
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
    String folder =
        protocol == Protocol.S3
            ? StringUtils.stripStart(path, "/")
            : path.replaceFirst("^/~(/|$)", "");
    return new UploadAddress(protocol, host, port, folder, user, password);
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

  private static String decode(@Nullable String text) {
    return text == null ? "" : Escapes.decode(text.replaceAll("%(?![\\da-fA-F]{2})", "%25"));
  }
}
