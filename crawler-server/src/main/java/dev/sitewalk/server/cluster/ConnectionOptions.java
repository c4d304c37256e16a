package dev.sitewalk.server.cluster;

import dev.sitewalk.text.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Puts libpq's options and variables into the driver's words. The driver passes over what it does
 * not know, which would drop a demand for TLS unnoticed, so whatever cannot be honoured is refused
 * here.
 */
final class ConnectionOptions {
  /** An option of libpq, its variable, and the driver's name for it, if it has one. */
  private record Option(String name, String variable, @Nullable PGProperty property) {}

  private static final List<Option> LIBPQ =
      List.of(
          new Option("sslmode", "PGSSLMODE", PGProperty.SSL_MODE),
          new Option("sslrootcert", "PGSSLROOTCERT", PGProperty.SSL_ROOT_CERT),
          new Option("sslcert", "PGSSLCERT", PGProperty.SSL_CERT),
          new Option("sslkey", "PGSSLKEY", PGProperty.SSL_KEY),
          new Option("sslnegotiation", "PGSSLNEGOTIATION", PGProperty.SSL_NEGOTIATION),
          new Option("channel_binding", "PGCHANNELBINDING", PGProperty.CHANNEL_BINDING),
          new Option("gssencmode", "PGGSSENCMODE", PGProperty.GSS_ENC_MODE),
          new Option("require_auth", "PGREQUIREAUTH", PGProperty.REQUIRE_AUTH),
          new Option("target_session_attrs", "PGTARGETSESSIONATTRS", PGProperty.TARGET_SERVER_TYPE),
          new Option("connect_timeout", "PGCONNECT_TIMEOUT", PGProperty.CONNECT_TIMEOUT),
          new Option("application_name", "PGAPPNAME", PGProperty.APPLICATION_NAME),
          new Option("requiressl", "PGREQUIRESSL", null),
          new Option("sslcrl", "PGSSLCRL", null),
          new Option("sslcrldir", "PGSSLCRLDIR", null),
          new Option("sslcertmode", "PGSSLCERTMODE", null),
          new Option("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", null),
          new Option("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", null),
          new Option("service", "PGSERVICE", null));

  private final Map<PGProperty, String> values = new EnumMap<>(PGProperty.class);

  /**
   * Reads the options of an address, which win over the environment.
   *
   * @throws DatabaseUrl.Unusable naming an option, but never its value
   */
  static Map<PGProperty, String> of(
      Map<String, String> inAddress, Map<String, String> environment) {
    ConnectionOptions options = new ConnectionOptions();
    for (Option option : LIBPQ) {
      String value = environment.getOrDefault(option.variable(), "").strip();
      if (!value.isEmpty()) {
        options.put(option.variable(), option.property(), value);
      }
    }
    inAddress.forEach(
        (name, value) ->
            options.put(
                name,
                LIBPQ.stream()
                    .filter(option -> option.name().equals(name))
                    .findFirst()
                    .map(Option::property)
                    .orElseGet(() -> PGProperty.forName(name)),
                value));
    options.settleCertificates();
    options.requireWritableServer();
    return options.values;
  }

  private void put(String name, @Nullable PGProperty property, String value) {
    if (property == null) {
      throw new DatabaseUrl.Unusable(
          "cannot honour " + Words.cut(name, 40) + ", and will not connect as if it were not set");
    }
    String[] choices =
        property == PGProperty.TARGET_SERVER_TYPE || property == PGProperty.REQUIRE_AUTH
            ? null
            : property.getChoices();
    if (choices != null && !List.of(choices).contains(value)) {
      throw new DatabaseUrl.Unusable(
          "needs " + name + " to be one of " + String.join(", ", choices));
    }
    values.put(property, value);
  }

  /**
   * As in libpq, a root certificate makes {@code require} check it, and {@code system} means the
   * usual authorities.
   */
  private void settleCertificates() {
    String root = values.get(PGProperty.SSL_ROOT_CERT);
    String mode = values.get(PGProperty.SSL_MODE);
    if ("system".equals(root)) {
      if (mode != null && !mode.equals("verify-full")) {
        throw new DatabaseUrl.Unusable("needs sslmode=verify-full with sslrootcert=system");
      }
      values.remove(PGProperty.SSL_ROOT_CERT);
      values.put(PGProperty.SSL_FACTORY, DefaultJavaSSLFactory.class.getName());
      values.put(PGProperty.SSL_MODE, "verify-full");
    } else if (root != null && "require".equals(mode)) {
      values.put(PGProperty.SSL_MODE, "verify-ca");
    }
  }

  /** Of several hosts the driver would take the first, be it a standby. */
  private void requireWritableServer() {
    String wanted = values.put(PGProperty.TARGET_SERVER_TYPE, "primary");
    if (wanted != null
        && !Set.of("any", "read-write", "primary", "master", "preferPrimary").contains(wanted)) {
      throw new DatabaseUrl.Unusable(
          "needs a server that it can write to, so it cannot ask for a standby");
    }
  }
}
