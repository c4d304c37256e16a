package dev.sitewalk.internal.seed;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One request in an access log.
 *
 * @param host the site that was asked, if the log says
 * @param client who asked; empty if the log does not say
 */
record LogLine(@Nullable String host, String client, String method, String target, int status) {
  private static final Pattern COMMON =
      Pattern.compile(
          "((?:\\[[\\da-fA-F:]++]\\S*+ )?[^\\[\"]*+)\\[[^]]*+] \"(?:([A-Z]++) (\\S++)(?: HTTP/[\\d.]++)?|[^\"]*+)\" (\\d{3})\\b");
  private static final Pattern FORWARDED_FOR =
      Pattern.compile("\" \"([\\da-fA-F]*+[.:][\\da-fA-F.:]++)(?:,[^\"]*+)?\"$");

  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}|[\\da-fA-F]*+:[\\da-fA-F]*+:[\\da-fA-F.:]++");

  /** The common format has the client, an identity and a user before the time. */
  private static final int USUAL_FIELDS = 3;

  /** Only loaded for a JSON log. */
  private static final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  /** Returns null if the line is in no known format. */
  static @Nullable LogLine parse(String line) {
    if (line.startsWith("{")) {
      return parseJson(line);
    }
    Matcher found = COMMON.matcher(line);
    if (!found.lookingAt()) {
      return null;
    }
    // Behind a proxy the first field is the proxy, and nginx adds the visitor after the user agent.
    Matcher forwarded =
        FORWARDED_FOR
            .matcher(line)
            .region(Math.max(found.end(), line.lastIndexOf("\" \"")), line.length());
    // Before the client may stand the site's name, or else the forwarded addresses, as Apache is
    // often set to write them.
    String[] before = StringUtils.split(found.group(1), " ,");
    boolean more = before.length > USUAL_FIELDS;
    boolean addressFirst = before.length > 0 && ADDRESS.matcher(before[0]).matches();
    boolean clientSecond =
        !addressFirst && before.length > 1 && (more || ADDRESS.matcher(before[1]).matches());
    return new LogLine(
        clientSecond && !before[0].equals("-") ? before[0] : null,
        !(addressFirst && more) && forwarded.lookingAt()
            ? forwarded.group(1)
            : before.length == 0 ? "" : before[clientSecond ? 1 : 0],
        requireNonNullElse(found.group(2), ""),
        requireNonNullElse(found.group(3), "").replace("\\x", "%"),
        Integer.parseInt(found.group(4)));
  }

  /**
   * Reads a line of a W3C log, as IIS and CloudFront write them. {@code names} are those of its
   * {@code #Fields} line.
   */
  static @Nullable LogLine parseW3c(List<String> names, String line) {
    String[] values = line.split(line.indexOf('\t') >= 0 ? "\t" : " ", -1);
    if (values.length < names.size()) {
      return null;
    }
    Map<String, String> fields = new HashMap<>();
    for (int at = 0; at < names.size(); at++) {
      fields.put(names.get(at), values[at]);
    }
    String path = first(fields, "cs-uri-stem", "cs-uri");
    String query = first(fields, "cs-uri-query");
    String target = query.isEmpty() ? path : path + "?" + query;
    String status = first(fields, "sc-status");
    // CloudFront escapes the escapes once more, and its cs(Host) is its own name.
    boolean cloudFront = fields.containsKey("x-edge-location");
    String host = first(fields, "x-host-header", cloudFront ? "" : "cs(host)", "cs-host");
    return path.isEmpty() || !status.matches("\\d{1,3}")
        ? null
        : new LogLine(
            host.isEmpty() ? null : host,
            first(fields, "x-forwarded-for", "cs(x-forwarded-for)", "c-ip").replaceFirst(",.*", ""),
            fields.getOrDefault("cs-method", "GET").toUpperCase(Locale.ROOT),
            cloudFront ? target.replace("%25", "%") : target,
            Integer.parseInt(status));
  }

  /** Knows the field names of nginx and Apache set-ups, Caddy, Traefik and Cloudflare. */
  private static @Nullable LogLine parseJson(String line) {
    Map<String, String> fields = new HashMap<>();
    try {
      flatten(Json.MAPPER.readTree(line), fields);
    } catch (JsonProcessingException e) {
      return null;
    }
    String[] request = first(fields, "request", "requestline").split(" ", -1);
    boolean whole = request.length > 1;
    String method =
        whole
            ? request[0]
            : first(fields, "method", "requestmethod", "clientrequestmethod", "httpmethod", "verb");
    String target =
        whole
            ? request[1]
            : first(
                fields,
                "requesturi",
                "clientrequesturi",
                "requesturl",
                "url",
                "uri",
                "requestpath",
                "path",
                "request");
    String query = first(fields, "args", "query", "querystring").replaceFirst("^\\?", "");
    String status =
        first(
            fields,
            "status",
            "statuscode",
            "downstreamstatus",
            "edgeresponsestatus",
            "responsestatus",
            "response");
    String client =
        first(
            fields,
            "httpxforwardedfor",
            "xforwardedfor",
            "clientip",
            "remoteaddr",
            "remoteip",
            "clienthost",
            "remotehost",
            "ip",
            "client");
    String host = first(fields, "requesthost", "clientrequesthost", "httphost", "vhost", "host");
    // In Apache's terms, "host" is the client.
    boolean hostIsClient = client.isEmpty();
    if (method.isEmpty() || target.isEmpty() || !status.matches("\\d{3}")) {
      return null;
    }
    return new LogLine(
        hostIsClient || host.isEmpty() ? null : host,
        (hostIsClient ? fields.getOrDefault("host", "") : client).replaceFirst(",.*", ""),
        method.toUpperCase(Locale.ROOT),
        query.isEmpty() || target.contains("?") ? target : target + "?" + query,
        Integer.parseInt(status));
  }

  /**
   * Returns the client as one visitor: without a port, and an IPv6 address by its network, since
   * its other half changes daily.
   */
  String visitor() {
    if (client.indexOf(':') < 0) {
      return client;
    }
    if (client.indexOf('.') >= 0) {
      return client.replaceFirst("(?i)^::ffff:", "").replaceFirst(":\\d+$", "");
    }
    HttpUrl address =
        HttpUrl.parse("http://" + (client.startsWith("[") ? client : "[" + client + "]"));
    return address == null
        ? client
        : address.host().replaceFirst("^((?:[\\da-f]+:){4}).*|::.*", "$1");
  }

  private static void flatten(JsonNode object, Map<String, String> fields) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (field.getValue().isObject()) {
        flatten(field.getValue(), fields);
      } else {
        fields.putIfAbsent(
            field.getKey().toLowerCase(Locale.ROOT).replace("_", "").replace("-", ""),
            (field.getValue().isArray() ? field.getValue().path(0) : field.getValue()).asText(""));
      }
    }
  }

  private static String first(Map<String, String> fields, String... names) {
    for (String name : names) {
      String value = fields.getOrDefault(name, "");
      if (!value.isEmpty() && !value.equals("-")) {
        return value;
      }
    }
    return "";
  }
}
