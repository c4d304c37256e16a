package dev.sitewalk.cli.flags;

import dev.sitewalk.cli.usage.UsageException;
import dev.sitewalk.options.SearchEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The search engines to tell of changes. */
public final class EngineFlags {
  @Option(
      names = "--indexnow-key",
      paramLabel = "KEY",
      description = "Your IndexNow key, which the site serves as /KEY.txt.")
  private @Nullable String indexNowKey;

  @Option(
      names = "--indexnow-endpoint",
      paramLabel = "URL",
      description = "Where IndexNow requests go. Default: the shared endpoint.")
  private String indexNowEndpoint = SearchEngine.IndexNow.ENDPOINT;

  @Option(
      names = "--baidu-token",
      paramLabel = "TOKEN",
      description = "Your token for Baidu's push API, or '$${VAR}'.")
  private @Nullable String baiduToken;

  @Option(
      names = "--baidu-endpoint",
      paramLabel = "URL",
      description = "Where Baidu requests go. Default: Baidu's own.")
  private String baiduEndpoint = SearchEngine.Baidu.ENDPOINT;

  public String indexNowEndpoint() {
    return indexNowEndpoint;
  }

  public boolean isEmpty() {
    return indexNowKey == null && baiduToken == null;
  }

  /** Returns the engines, or explains how to get a key if none is given. */
  public List<SearchEngine> engines(Map<String, String> environment) {
    if (isEmpty()) {
      String key = UUID.randomUUID().toString().replace("-", "");
      throw new UsageException(
          "Submitting needs --indexnow-key or --baidu-token. An IndexNow key is yours to choose: run 'echo "
              + key
              + " > "
              + key
              + ".txt' in the site's root folder, then give --indexnow-key "
              + key
              + ".");
    }
    List<SearchEngine> engines = new ArrayList<>();
    if (indexNowKey != null) {
      engines.add(
          new SearchEngine.IndexNow(
              Secrets.expand("--indexnow-key", indexNowKey, environment), indexNowEndpoint));
    }
    if (baiduToken != null) {
      engines.add(
          new SearchEngine.Baidu(
              Secrets.expand("--baidu-token", baiduToken, environment), baiduEndpoint));
    }
    return engines;
  }
}
