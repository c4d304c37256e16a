package dev.sitewalk.internal.insight;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.url.Escapes;
import dev.sitewalk.internal.url.Site;
import dev.sitewalk.result.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A folder of the site with the listed pages under it, and its largest subfolders. */
public final class Folder {
  private static final int MAX_LEVELS = 4;
  private static final int MAX_FOLDERS = 3000;
  private static final int MAX_CHILDREN = 60;

  private final String name;
  private final List<Folder> children = new ArrayList<>();
  private int pages;
  private int shown = 1;

  private Folder(String name) {
    this.name = name;
  }

  public static Section tree(Listing listing) {
    Site site = listing.rules().site();
    Folder root = new Folder(site.publicRoot().toString());
    listing
        .store()
        .forEachUrl(
            listing.verdicts()::isListed,
            (url, id) -> {
              String below =
                  url.directory()
                      .substring(Math.min(site.root().path().length(), url.directory().length()));
              root.add(
                  below.isEmpty()
                      ? List.of()
                      : Stream.of(below.split("/", 0)).limit(MAX_LEVELS).toList());
            });
    root.close();
    root.keepAtMost(MAX_FOLDERS);
    return root.toSection();
  }

  private Section toSection() {
    return new Section(name, pages, children.stream().map(Folder::toSection).toList());
  }

  /**
   * Pages come in URL order, so only the last child can still grow, and the small ones can go
   * early.
   */
  private void add(List<String> path) {
    pages++;
    if (path.isEmpty()) {
      return;
    }
    String child = Escapes.decode(path.get(0)) + "/";
    if (children.isEmpty() || !children.get(children.size() - 1).name.equals(child)) {
      close();
      children.add(new Folder(child));
    }
    children.get(children.size() - 1).add(path.subList(1, path.size()));
  }

  private void close() {
    if (!children.isEmpty()) {
      Folder last = children.get(children.size() - 1);
      last.close();
      last.keepAtMost(MAX_FOLDERS / 10);
    }
    children.removeIf(child -> child.pages == 1);
    children.sort(Comparator.comparingInt(child -> -child.pages));
    children.subList(Math.min(MAX_CHILDREN, children.size()), children.size()).clear();
    shown = 1 + children.stream().mapToInt(child -> child.shown).sum();
  }

  /** Shares the room among the children by their size. */
  private void keepAtMost(int folders) {
    if (shown <= folders) {
      return;
    }
    children.subList(Math.min(children.size(), Math.max(0, folders - 1)), children.size()).clear();
    int spare = folders - 1 - children.size();
    children.forEach(child -> child.keepAtMost(1 + (int) ((long) spare * child.pages / pages)));
    shown = 1 + children.stream().mapToInt(child -> child.shown).sum();
  }
}
