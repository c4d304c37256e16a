package dev.sitewalk.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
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

  private static final String EXAMPLE = "must look like postgresql://user@host:5432/database";

  private final PGSimpleDataSource source = new PGSimpleDataSource();
  private final String name;

  /** An address cannot be used. The message can follow the option's name, and holds no password. */
  public static final class Unusable extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Unusable(String why) {
      super(why);
    }
  }

  /**
   * Reads {@code postgresql://user:password@host:port/database?options}. {@code PGUSER} and {@code
   * PGPASSWORD} stand in for what it lacks.
   *
   * @throws Unusable if it is none, or asks for what cannot be honoured
   */
  public DatabaseUrl(String typed, Map<String, String> environment) {
    Matcher parts = FORM.matcher(typed.strip());
    if (!parts.matches()) {
      throw new Unusable(EXAMPLE);
    }
    this.name = parts.group(3) + "/" + requireNonNullElse(parts.group(4), "");
    source.setUser(environment.get("PGUSER"));
    source.setPassword(environment.get("PGPASSWORD"));
    source.setApplicationName("sitewalk");
    source.setConnectTimeout(5);
    source.setSocketTimeout(60);
    // Behind PgBouncer, each transaction may get another connection, which knows no prepared
    // statement.
    source.setPrepareThreshold(0);
    try {
      source.setUrl("jdbc:postgresql://" + name);
    } catch (IllegalArgumentException quoting) {
      throw new Unusable(EXAMPLE);
    }
    Map<String, String> options = new LinkedHashMap<>();
    for (String pair : requireNonNullElse(parts.group(5), "").split("&", -1)) {
      String[] halves = pair.split("=", 2);
      if (!pair.isEmpty()) {
        options.put(decode(halves[0]), halves.length == 2 ? decode(halves[1]) : "true");
      }
    }
    ConnectionOptions.of(options, environment).forEach(source::setProperty);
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
