package dev.sitewalk.internal.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.options.HttpOptions;
import dev.sitewalk.options.ProxyRoute;
import dev.sitewalk.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import okhttp3.Request;
import org.junit.jupiter.api.Test;

class AddressGuardTest {
  /** No name is checked first, as if it had resolved to a public address a moment ago. */
  @Test
  void theAddressReallyConnectedToIsChecked() throws IOException {
    PageUrl site = PageUrl.ofNormalised("http://example.test/");
    try (TestSite inner = new TestSite().page("/");
        HttpClients clients =
            new HttpClients(
                HttpOptions.builder().proxy(ProxyRoute.of("", Map.of())).build(),
                new Credentials(site, List.of()))) {
      PageUrl url = PageUrl.ofNormalised(inner.origin() + "/");
      Request.Builder guarded =
          new Request.Builder().tag(AddressGuard.class, new AddressGuard(site, true));
      assertThatThrownBy(clients.newCall(url, guarded)::execute)
          .isInstanceOf(AddressGuard.Refusal.class);
      assertThat(inner.requests()).isEmpty();

      clients.newCall(url, new Request.Builder()).execute().close();
      assertThat(inner.asked()).containsExactly("/");
    }
  }
}
