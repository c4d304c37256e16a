package dev.sitewalk.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.report.Download;
import dev.sitewalk.report.Table;
import dev.sitewalk.report.Tables;
import dev.sitewalk.server.schedule.SiteView;
import dev.sitewalk.server.site.SiteStatus;
import dev.sitewalk.text.Setting;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Sitemaps and tables as files. */
record Downloads(Sites sites, Function<Setting, String> names) {
  /** What lies under this needs no token. */
  static final String PUBLIC = "/sitemaps/";

  void addTo(RoutesConfig routes) {
    routes.get(PUBLIC + "{id}/{file}", this::publicFile);
    routes.head(PUBLIC + "{id}/{file}", this::publicFile);
    routes.get("/api/sites/{id}/sitemap", this::sitemap);
    routes.get("/api/sites/{id}/tables/{file}", this::table);
  }

  static String publicFolder(Context request, String id) {
    return Guard.originOf(request) + PUBLIC + id + "/";
  }

  /** A site that is not served answers as one that is not there. */
  private void publicFile(Context request) throws IOException {
    String file = request.pathParam("file");
    SiteView view = sites.scheduler().site(request.pathParam("id")).orElse(null);
    if (view == null || !view.site().servesSitemap() || !filesOf(view).contains(file)) {
      throw new HttpResponseException(404, "There is no such sitemap.");
    }
    request.contentType(typeOf(file));
    sites.scheduler().copySitemap(view.site(), file, request.outputStream());
  }

  private void sitemap(Context request) throws IOException {
    SiteView view = sites.of(request);
    List<String> files = filesOf(view);
    if (files.isEmpty()) {
      throw new HttpResponseException(404, "This site has no sitemap yet.");
    }
    if (files.size() == 1) {
      sites.scheduler().copySitemap(view.site(), files.get(0), attach(request, files.get(0)));
      return;
    }
    ZipOutputStream zip =
        new ZipOutputStream(attach(request, Download.fileName(view.site().url(), "sitemap.zip")));
    for (String file : files) {
      zip.putNextEntry(new ZipEntry(file));
      sites.scheduler().copySitemap(view.site(), file, zip);
    }
    zip.finish();
  }

  private void table(Context request) throws Exception {
    SiteView view = sites.of(request);
    String file = request.pathParam("file");
    Optional<Table> sent =
        sites.read(
            view,
            stored -> {
              Table table =
                  new Tables(Sites.resultOf(view, stored), names)
                      .named(file.replaceFirst("\\.(csv|jsonl)$", ""))
                      .orElseThrow(() -> new HttpResponseException(404, "There is no such table."));
              try (Writer out =
                  new BufferedWriter(
                      new OutputStreamWriter(
                          attach(request, Download.fileName(view.site().url(), file)), UTF_8))) {
                if (file.endsWith(".jsonl")) {
                  table.writeJsonLines(out);
                } else {
                  table.writeCsv(out);
                }
              }
              return table;
            });
    if (sent.isEmpty()) {
      throw Api.notCrawled();
    }
  }

  private static OutputStream attach(Context request, String file) {
    return request
        .header(
            "Content-Disposition",
            "attachment; filename*=UTF-8''" + URLEncoder.encode(file, UTF_8).replace("+", "%20"))
        .contentType(typeOf(file))
        .outputStream();
  }

  private static List<String> filesOf(SiteView view) {
    SiteStatus.Published published = view.status().published();
    return published == null ? List.of() : published.files();
  }

  private static String typeOf(String file) {
    return switch (file.substring(file.lastIndexOf('.') + 1)) {
      case "xml" -> "application/xml";
      case "gz" -> "application/gzip";
      case "zip" -> "application/zip";
      case "csv" -> "text/csv; charset=utf-8";
      case "html" -> "text/html; charset=utf-8";
      default -> "text/plain; charset=utf-8";
    };
  }
}
