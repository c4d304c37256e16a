package dev.sitewalk.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL database, as its own tools name one. */
public final class DatabaseUrl {
  private static final Pattern FORM =
      Pattern.compile(
          "(?s)postgres(?:ql)?://(?:([^:/@]*)(?::(.*))?@)?([\\w.,:\\[\\]-]+)(?:/([^?@]*))?(?:\\?([^@]*))?");

  private final PGSimpleDataSource source = new PGSimpleDataSource();
  private final String name;

  /**
   * Reads {@code postgresql://user:password@host:port/database?options}. {@code PGUSER} and {@code
   * PGPASSWORD} stand in for what it lacks.
   *
   * @throws IllegalArgumentException if it is none, with no message, which could hold the password
   */
  public DatabaseUrl(String typed, Map<String, String> environment) {
    Matcher parts = FORM.matcher(typed.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException();
    }
    this.name = parts.group(3) + "/" + requireNonNullElse(parts.group(4), "");
    source.setUser(environment.get("PGUSER"));
    source.setPassword(environment.get("PGPASSWORD"));
    source.setApplicationName("sitewalk");
    source.setConnectTimeout(5);
    source.setSocketTimeout(60);
    try {
      source.setUrl(
          "jdbc:postgresql://" + name + (parts.group(5) == null ? "" : "?" + parts.group(5)));
    } catch (IllegalArgumentException quoting) {
      throw new IllegalArgumentException();
    }
    Optional.ofNullable(parts.group(1)).map(DatabaseUrl::decode).ifPresent(source::setUser);
    Optional.ofNullable(parts.group(2)).map(DatabaseUrl::decode).ifPresent(source::setPassword);
  }

  DataSource source() {
    return source;
  }

  /** Leaves out the login and the options. */
  @Override
  public String toString() {
    return name;
  }

  private static String decode(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?![\\da-fA-F]{2})", "%25"), UTF_8);
  }
}
