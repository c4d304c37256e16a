package dev.sitewalk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.fetch.Credentials;
import dev.sitewalk.internal.fetch.HttpClients;
import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.TypedUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** An address that JSON is posted to. Its path is often its secret, so no message shows that. */
public final class Webhook {
  private final TypedUrl typed;

  private Webhook(TypedUrl typed) {
    this.typed = typed;
  }

  /**
   * Takes an http or https address.
   *
   * @throws InvalidSettingException if it is none
   */
  public static Webhook at(String url) {
    try {
      return new Webhook(TypedUrl.parse(url, Setting.NOTIFY));
    } catch (InvalidSettingException quotesTheAddress) {
      throw new InvalidSettingException(
          Setting.NOTIFY,
          Setting.NOTIFY,
          " takes an address such as https://chat.example.com/hooks/abc.");
    }
  }

  /**
   * Posts once, and follows no redirect.
   *
   * @param http the route of the request; the site's credentials are never sent
   * @throws CrawlException unless the answer is a success
   */
  public void post(String json, HttpOptions http) {
    PageUrl url = typed.url();
    Request.Builder request =
        new Request.Builder()
            .post(RequestBody.create(json.getBytes(UTF_8), MediaType.get("application/json")));
    try (HttpClients clients =
        new HttpClients(
            http.forAnotherSite().build(),
            new Credentials(url, typed.credentialsWith(List.of())))) {
      try (Response response = clients.newCall(url, request).execute()) {
        if (!response.isSuccessful()) {
          throw failure("HTTP " + response.code());
        }
      } catch (IOException e) {
        throw failure(clients.failure(url, e).describe());
      }
    }
  }

  /** Returns its origin. */
  @Override
  public String toString() {
    return typed.url().origin();
  }

  private CrawlException failure(String why) {
    return new CrawlException(
        CrawlException.Kind.DELIVERY,
        "The webhook at ",
        this,
        " did not take the message: ",
        why,
        ".");
  }
}
