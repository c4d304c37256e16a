package dev.sitewalk.internal.submit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Baidu's push API, which has a daily quota for each site. One instance serves one submission. */
final class BaiduEngine implements Engine {

  private static final int MAX_URLS = 2000;

  private final String token;
  private final PageUrl endpoint;
  private int room = MAX_URLS;

  BaiduEngine(String token, PageUrl endpoint) {
    this.token = token;
    this.endpoint = endpoint;
  }

  @Override
  public int room() {
    return room;
  }

  @Override
  public Receipt send(EngineClient client, PageUrl site, List<String> urls) {
    EngineClient.Reply reply =
        client.post(
            requireNonNull(endpoint.resolve("?site=" + site.origin() + "&token=" + token)),
            "text/plain",
            String.join("\n", urls));
    JsonNode json = parse(reply.body());
    String message = Words.cut(json.path("message").asText("").replace(token, "…"), 200);
    if (reply.status() == 400 && message.contains("quota")) {
      // A list longer than the quota is refused whole. One URL may still fit, and its reply tells
      // how many more do.
      room = urls.size() > 1 ? 1 : 0;
      return new Receipt(Set.of(), null);
    }
    if (reply.status() != 200 || !json.has("success")) {
      throw new CrawlException(
          CrawlException.Kind.SEARCH_ENGINE,
          "It answered HTTP " + reply.status() + (message.isEmpty() ? "" : " (" + message + ")"),
          reply.status() == 401 ? Message.of("; check ", Setting.BAIDU_TOKEN, ".") : ".");
    }
    Set<String> refused =
        Stream.of("not_same_site", "not_valid")
            .flatMap(key -> json.path(key).valueStream())
            .map(JsonNode::asText)
            .collect(Collectors.toSet());
    Set<String> accepted =
        urls.stream()
            .filter(url -> !refused.contains(url))
            .limit(Math.max(0, json.path("success").asInt()))
            .collect(Collectors.toSet());
    boolean cutShort = accepted.size() + refused.size() < urls.size();
    room = cutShort ? 0 : Math.max(0, Math.min(MAX_URLS, json.path("remain").asInt(MAX_URLS)));
    return new Receipt(
        accepted,
        refused.isEmpty()
            ? null
            : "It refused some URLs as invalid or not of the token's site, such as "
                + Words.cut(Collections.min(refused), 200)
                + ".");
  }

  private static JsonNode parse(String body) {
    try {
      return new ObjectMapper().readTree(body);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }
}
