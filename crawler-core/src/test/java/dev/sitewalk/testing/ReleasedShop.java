package dev.sitewalk.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import mockwebserver3.MockResponse;

/**
 * The shop that each release crawled for the fixtures of its format, served through a {@link
 * TestSite} as a proxy.
 */
public final class ReleasedShop {
  public static final String URL = "http://shop.test/";
  public static final String PUBLIC_URL = "http://public.test/store";

  private ReleasedShop() {}

  /** Answers as the shop last did. */
  public static void serve(TestSite proxy) throws IOException {
    Map<String, MockResponse> pages = new HashMap<>();
    try (InputStream json = open("shop.json")) {
      for (Map.Entry<String, JsonNode> page : new ObjectMapper().readTree(json).properties()) {
        MockResponse.Builder reply =
            new MockResponse.Builder()
                .code(page.getValue().get("status").asInt())
                .body(page.getValue().get("body").asText());
        page.getValue()
            .get("headers")
            .properties()
            .forEach(header -> reply.addHeader(header.getKey(), header.getValue().asText()));
        pages.put(page.getKey(), reply.build());
      }
    }
    proxy.otherwise(
        request -> pages.getOrDefault(request.getUrl().encodedPath(), TestSite.status(404)));
  }

  /** Unpacks a case's state, such as {@code format1/plain}, into a folder. Returns the file. */
  public static Path unpack(String name, Path stateFolder) throws IOException {
    Path file =
        Files.createDirectories(stateFolder)
            .resolve(
                name.equals("format2/public")
                    ? "shop.test-as-public.test_store-ede6cfb3.db"
                    : "shop.test-7fe90c8a.db");
    try (InputStream in = new GZIPInputStream(open(name + ".db.gz"))) {
      Files.copy(in, file);
    }
    return file;
  }

  /** Returns the sitemap that a case published last. */
  public static String sitemap(String name) throws IOException {
    try (InputStream in = open(name + ".xml")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public static InputStream open(String name) {
    return ReleasedShop.class.getResourceAsStream(name);
  }
}
