package dev.sitewalk.internal.seed;

import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A run's seeds, by URL id, and the part that each plays once the links have been followed. */
public final class SeedSet {
  private final BitSet all = new BitSet();
  private final BitSet named = new BitSet();
  private final BitSet offered = new BitSet();
  private final BitSet inSitemaps = new BitSet();
  private @Nullable FolderFiles files;

  /** What becomes of a seed. */
  public enum Role {
    /** The user has named it, so it is fetched and no kind keeps it out. */
    NAMED,
    /** The site's sitemap or its folder has it. It is fetched, and judged like any other page. */
    OFFERED,
    /**
     * It adds nothing: links have led to it already, or to its file under another address. Or it is
     * our own output.
     */
    KNOWN,
    /** It is a file that the generator's own sitemap omits. */
    DRAFT,
    /** It is a file that only a script would fill. */
    SHELL
  }

  public void addNamed(int id) {
    all.set(id);
    named.set(id);
  }

  void addOffered(int id) {
    all.set(id);
    offered.set(id);
  }

  public void addFiles(FolderFiles files) {
    this.files = files;
    files.forEach(all::set);
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean contains(int id) {
    return all.get(id);
  }

  /** Returns the URLs that the sitemaps read in this run have. */
  public BitSet inSitemaps() {
    return inSitemaps;
  }

  /** {@code reached} tells the URLs that links from the start have led to. */
  public Role roleOf(int id, IntPredicate reached) {
    if (named.get(id)) {
      return Role.NAMED;
    }
    if (reached.test(id)) {
      return Role.KNOWN;
    }
    return files == null ? Role.OFFERED : files.roleOf(id, reached.or(named::get), offered::get);
  }
}
