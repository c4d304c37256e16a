package dev.sitewalk.options;

import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;

/** A search engine that takes lists of changed URLs, and the key to it. */
public sealed interface SearchEngine {
  /** Returns the name under which what it has been told is remembered. */
  String name();

  /** Returns where requests go. */
  String endpoint();

  /**
   * The IndexNow protocol, which Bing, Yandex, Seznam, Naver and others share.
   *
   * @param key what the site serves as {@code /KEY.txt}
   */
  record IndexNow(String key, String endpoint) implements SearchEngine {
    /** Its {@link #name}. */
    public static final String NAME = "IndexNow";

    /** The endpoint that all its engines share. */
    public static final String ENDPOINT = "https://api.indexnow.org/indexnow";

    /** Refuses a malformed key or endpoint. */
    public IndexNow {
      InvalidSettingException.require(
          key.matches("[a-zA-Z0-9-]{8,128}"),
          Setting.INDEXNOW_KEY,
          "must be 8 to 128 letters, digits and dashes");
      endpoint = Address.of(endpoint, Setting.INDEXNOW_ENDPOINT).toString();
    }

    @Override
    public String name() {
      return NAME;
    }
  }

  /** Baidu's push API. */
  record Baidu(String token, String endpoint) implements SearchEngine {
    /** Its {@link #name}. */
    public static final String NAME = "Baidu";

    /** Baidu's own endpoint. */
    public static final String ENDPOINT = "http://data.zz.baidu.com/urls";

    /** Refuses a malformed token or endpoint. */
    public Baidu {
      InvalidSettingException.require(
          token.matches("[\\w-]+"),
          Setting.BAIDU_TOKEN,
          "must be the token alone: letters and digits");
      endpoint = Address.of(endpoint, Setting.BAIDU_ENDPOINT).toString();
    }

    @Override
    public String name() {
      return NAME;
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
      return NAME + " at " + endpoint;
    }
  }
}
