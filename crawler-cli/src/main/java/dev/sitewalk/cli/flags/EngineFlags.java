package dev.sitewalk.cli.flags;

import dev.sitewalk.internal.submit.Baidu;
import dev.sitewalk.internal.submit.Engine;
import dev.sitewalk.internal.submit.IndexNow;
import dev.sitewalk.internal.url.TypedUrl;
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
  private String indexNowEndpoint = IndexNow.ENDPOINT;

  @Option(
      names = "--baidu-token",
      paramLabel = "TOKEN",
      description = "Your token for Baidu's push API, or '$${VAR}'.")
  private @Nullable String baiduToken;

  @Option(
      names = "--baidu-endpoint",
      paramLabel = "URL",
      description = "Where Baidu requests go. Default: Baidu's own.")
  private String baiduEndpoint = Baidu.ENDPOINT;

  public boolean isEmpty() {
    return indexNowKey == null && baiduToken == null;
  }

  /** Returns new engines, or explains how to get a key if none is given. */
  public List<Engine> engines(Map<String, String> environment) {
    if (isEmpty()) {
      String key = UUID.randomUUID().toString().replace("-", "");
      throw new IllegalArgumentException(
          "Submitting needs --indexnow-key or --baidu-token. An IndexNow key is yours to choose: run 'echo "
              + key
              + " > "
              + key
              + ".txt' in the site's root folder, then give --indexnow-key "
              + key
              + ".");
    }
    List<Engine> engines = new ArrayList<>();
    if (indexNowKey != null) {
      engines.add(
          new IndexNow(
              Secrets.expand(indexNowKey, environment), TypedUrl.parse(indexNowEndpoint).url()));
    }
    if (baiduToken != null) {
      engines.add(
          new Baidu(Secrets.expand(baiduToken, environment), TypedUrl.parse(baiduEndpoint).url()));
    }
    return engines;
  }
}
