package dev.sitewalk.internal.validate;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * Reports the faults of encoding and escaping that would stop an XML parser, and mends them so that
 * it can go on to the rest.
 */
final class RepairedXml extends Reader {
  private static final Pattern DECLARATION = Pattern.compile("(\\s*+)<\\?xml\\s[^>]*+>");
  private static final Pattern ENCODING = Pattern.compile("encoding\\s*=\\s*[\"']([^\"']*)");
  private static final Pattern REFERENCE =
      Pattern.compile("(amp|lt|gt|quot|apos|#\\d{1,7}|#x[\\da-fA-F]{1,6});|([A-Za-z][\\w.-]*;)");
  private static final int LOOK_AHEAD = 4096;

  private final PushbackReader in;
  private final Faults faults;
  private final Set<String> saidOnThisLine = new HashSet<>();
  private String verbatimUntil = "";
  private int line = 1;

  RepairedXml(Reader text, Faults faults) throws IOException {
    this.in = new PushbackReader(text, 2 * LOOK_AHEAD);
    this.faults = faults;
    Matcher declaration = DECLARATION.matcher(peek(LOOK_AHEAD));
    if (declaration.lookingAt()) {
      if (!declaration.group(1).isEmpty()) {
        faults.add(1, "there is white space before <?xml; remove it");
      }
      Matcher encoding = ENCODING.matcher(declaration.group());
      if (encoding.find() && !encoding.group(1).matches("(?i)utf-?8|(us-)?ascii")) {
        faults.add(
            1,
            "the encoding is declared as "
                + Faults.quote(encoding.group(1))
                + "; a sitemap must be saved and declared as UTF-8");
      }
      in.skip(declaration.end());
      in.unread(declaration.group().replaceAll("[^\r\n]", "").toCharArray());
    }
  }

  int line() {
    return line;
  }

  /** Returns a line at most, so that faults are reported about when the parser reaches them. */
  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = 0;
    for (int c = 0; count < length && c != '\n'; ) {
      c = in.read();
      if (c < 0) {
        return count == 0 ? -1 : count;
      }
      buffer[offset + count++] = repair((char) c);
    }
    return count;
  }

  private char repair(char c) throws IOException {
    if (c == '\n' || (c == '\r' && !peek(1).equals("\n"))) {
      line++;
      saidOnThisLine.clear();
    } else if (c == '\uFFFD') {
      once("this line has bytes that are not UTF-8; save the file as UTF-8");
    } else if (c < ' ' && c != '\t' && c != '\r') {
      once("this line has a control character, which XML forbids; remove it");
      return ' ';
    } else if (!verbatimUntil.isEmpty()) {
      verbatimUntil =
          c == verbatimUntil.charAt(0) && peek(2).equals(verbatimUntil.substring(1))
              ? ""
              : verbatimUntil;
    } else if (c == '<' && peek(1).equals("!")) {
      verbatimUntil = peek(3).equals("!--") ? "-->" : peek(8).equals("![CDATA[") ? "]]>" : "";
    } else if (c == '&') {
      Matcher reference = REFERENCE.matcher(peek(32));
      boolean found = reference.lookingAt();
      if (!found || reference.group(2) != null) {
        once(
            found
                ? "&"
                    + reference.group(2)
                    + " is no XML entity; write the character itself, or escape the & as &amp;"
                : "an & is not escaped; write it as &amp;");
        in.unread("amp;".toCharArray());
      }
    }
    return c;
  }

  private String peek(int length) throws IOException {
    char[] ahead = new char[length];
    int count = IOUtils.read(in, ahead);
    in.unread(ahead, 0, count);
    return new String(ahead, 0, count);
  }

  private void once(String message) {
    if (saidOnThisLine.size() < 10 && saidOnThisLine.add(message)) {
      faults.add(line, message);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
