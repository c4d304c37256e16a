package dev.sitewalk.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitewalk.internal.fetch.FetchResult;
import dev.sitewalk.internal.text.Hashes;
import dev.sitewalk.text.Words;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.select.NodeVisitor;

/**
 * A hash of what a page's scripts are and of the empty places that they might fill. Pages that
 * share it come from one template, so a browser will do much the same to each.
 */
public final class ScriptSurvey implements NodeVisitor {
  private static final int CODE_LOOKED_AT = 2000;
  private static final int CODE_HASHED = 200;

  /** What differs from page to page in one template's script: its strings and its numbers. */
  private static final Pattern VALUES =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^'\\\\]++|\\\\.)*+'?|[\\d\\s,]++");

  private static final Set<String> CONTAINERS =
      Set.of("div", "section", "main", "article", "nav", "ul", "ol", "tbody");

  private final Set<String> features = new HashSet<>();
  private boolean hasScript;

  private ScriptSurvey() {}

  /** Returns 0 for a page that has no script. */
  public static long of(FetchResult.Ok response) throws IOException, InterruptedException {
    ScriptSurvey survey = new ScriptSurvey();
    Documents.visit(response, UTF_8, document -> {}, survey);
    return survey.hasScript ? survey.features.stream().mapToLong(Hashes::of).sum() | 1 : 0;
  }

  @Override
  public void head(Node node, int depth) {
    if (!(node instanceof Element element)) {
      return;
    }
    String tag = element.normalName();
    if (tag.equals("script") && !element.attr("type").contains("json")) {
      String code = VALUES.matcher(Words.cut(element.data(), CODE_LOOKED_AT)).replaceAll("");
      String source = element.attr("src").replaceFirst("[?#].*", "");
      addScript(source.substring(source.lastIndexOf('/') + 1) + Words.cut(code, CODE_HASHED));
    } else if (element.hasAttr("onload") || element.hasAttr("onerror")) {
      addScript(tag);
    } else if (tag.contains("-")
        || (CONTAINERS.contains(tag)
            && element.attributesSize() > 0
            && element.childrenSize() == 0
            && isPlaceholder(element))) {
      features.add(
          (tag + " " + element.id() + " " + element.className().replaceFirst("\\s.*", ""))
              .replaceAll("\\d+", ""));
    }
  }

  private void addScript(String feature) {
    hasScript = true;
    features.add(feature);
  }

  /** It is empty, or only says that something is coming. */
  private static boolean isPlaceholder(Element element) {
    String text = element.ownText();
    return text.isEmpty() || (text.length() < 40 && (text.endsWith("...") || text.endsWith("…")));
  }
}
