package dev.sitewalk.internal.listing;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.graph.Trap;
import dev.sitewalk.internal.store.Bucket;
import dev.sitewalk.result.Finding;
import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.Wall;
import dev.sitewalk.text.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a run noticed of its site, besides the verdicts.
 *
 * @param kinds in the order of their numbers
 * @param viewRules the evidence of each trial that has left views out
 * @param notes site-wide findings that cannot be worked out again from the verdicts
 */
public record Observations(
    List<PageKind> kinds,
    List<Trap> traps,
    List<Message> viewRules,
    List<Wall> walls,
    Map<Finding.Kind, List<Message>> notes) {
  /**
   * A site that shows no more pages than this besides its login form, such as one to register, is
   * closed.
   */
  public static final int PAGES_AROUND_A_LOGIN = 3;

  /** Copies the notes, since whether the sitemap is live is added to them later. */
  public Observations {
    notes = new HashMap<>(notes);
  }

  public List<Message> notes(Finding.Kind kind) {
    return notes.getOrDefault(kind, List.of());
  }

  void save(Bucket bucket) {
    bucket.setList("kinds", kinds.stream().map(Observations::toLine).toList());
    bucket.setList("trap.places", traps.stream().map(Trap::where).toList());
    bucket.setMessages("trap.descriptions", traps.stream().map(Trap::description).toList());
    bucket.setMessages("viewRules", viewRules);
    bucket.setList("wall.kinds", walls.stream().map(wall -> wall.kind().name()).toList());
    bucket.setList("wall.pages", walls.stream().map(Wall::pages).toList());
    bucket.setMessages("wall.descriptions", walls.stream().map(Wall::description).toList());
    notes.forEach((kind, messages) -> bucket.setMessages("note." + kind, messages));
  }

  static Observations load(Bucket bucket) {
    List<String> places = bucket.list("trap.places");
    List<Message> traps = bucket.messages("trap.descriptions");
    List<String> wallKinds = bucket.list("wall.kinds");
    List<String> pages = bucket.list("wall.pages");
    List<Message> walls = bucket.messages("wall.descriptions");
    return new Observations(
        bucket.list("kinds").stream().map(Observations::kindOf).toList(),
        IntStream.range(0, places.size())
            .mapToObj(i -> new Trap(places.get(i), traps.get(i)))
            .toList(),
        bucket.messages("viewRules"),
        IntStream.range(0, wallKinds.size())
            .mapToObj(
                i ->
                    new Wall(
                        Wall.Kind.valueOf(wallKinds.get(i)),
                        Integer.parseInt(pages.get(i)),
                        walls.get(i)))
            .toList(),
        Stream.of(Finding.Kind.values())
            .collect(Collectors.toMap(kind -> kind, kind -> bucket.messages("note." + kind))));
  }

  /** No address holds a space. */
  private static String toLine(PageKind kind) {
    return Stream.of(
            kind.pattern(),
            kind.example(),
            kind.met(),
            kind.fetched(),
            kind.listed(),
            kind.decision().name())
        .map(String::valueOf)
        .collect(joining(" "));
  }

  private static PageKind kindOf(String line) {
    String[] fields = line.split(" ", -1);
    return new PageKind(
        fields[0],
        fields[1],
        Integer.parseInt(fields[2]),
        Integer.parseInt(fields[3]),
        Integer.parseInt(fields[4]),
        PageKind.Decision.valueOf(fields[5]));
  }
}
