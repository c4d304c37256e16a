package dev.sitewalk.internal.validate;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One element with all that is inside it. A sitemap is read one entry at a time into these. */
record Tag(
    String namespace,
    String name,
    int line,
    String text,
    Map<String, String> attributes,
    List<Tag> children) {
  private static final int MAX_ELEMENTS = 50_000;
  private static final int MAX_TEXT = 20_000;

  /** Reads from a start tag to its end tag. */
  static Tag read(XMLStreamReader xml) throws XMLStreamException {
    return read(xml, new AtomicInteger());
  }

  private static Tag read(XMLStreamReader xml, AtomicInteger elements) throws XMLStreamException {
    if (elements.incrementAndGet() > MAX_ELEMENTS) {
      throw new XMLStreamException("one entry holds over 50,000 elements", xml.getLocation());
    }
    String namespace = requireNonNullElse(xml.getNamespaceURI(), "");
    String name = xml.getLocalName();
    int line = xml.getLocation().getLineNumber();
    Map<String, String> attributes =
        IntStream.range(0, xml.getAttributeCount())
            .boxed()
            .collect(
                Collectors.toMap(
                    xml::getAttributeLocalName, xml::getAttributeValue, (one, other) -> one));
    List<Tag> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        children.add(read(xml, elements));
      } else if ((event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)
          && text.length() < MAX_TEXT) {
        text.append(xml.getText());
      }
    }
    return new Tag(namespace, name, line, text.toString().strip(), attributes, children);
  }

  List<Tag> all(String child) {
    return children.stream()
        .filter(tag -> tag.name.equals(child) && tag.namespace.equals(namespace))
        .toList();
  }

  Optional<Tag> first(String child) {
    return all(child).stream().findFirst();
  }

  String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }
}
