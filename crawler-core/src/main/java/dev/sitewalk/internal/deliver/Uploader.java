package dev.sitewalk.internal.deliver;

import static java.util.stream.Collectors.joining;

import dev.sitewalk.internal.listing.Listing;
import dev.sitewalk.internal.publish.ShrinkGuard;
import dev.sitewalk.internal.store.NoteFiles;
import dev.sitewalk.options.CrawlOptions;
import dev.sitewalk.options.Destination;
import dev.sitewalk.result.CrawlException;
import dev.sitewalk.result.Upload;
import dev.sitewalk.sitemap.Format;
import dev.sitewalk.sitemap.Publication;
import dev.sitewalk.sitemap.SitemapOptions;
import dev.sitewalk.sitemap.SitemapWriter;
import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import dev.sitewalk.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes a destination hold a published sitemap. What is there decides what is sent and removed, so
 * that a lost state or an upload from another machine does no harm.
 */
public record Uploader(
    Listing listing,
    CrawlOptions crawl,
    SitemapOptions target,
    Publication publication,
    boolean force) {
  private static final String NOTE = "uploaded";
  private static final String TEMPORARY = ".sitewalk-tmp";

  /**
   * Uploads, unless these very files were uploaded before and the site serves them.
   *
   * @param beforeChange is run before any file there is replaced
   * @throws CrawlException if the destination is not as it should be afterwards
   */
  public Upload upload(
      Destination destination, NoteFiles notes, BooleanSupplier isLive, Runnable beforeChange) {
    String key = destination + " " + destination.s3Endpoint() + " " + target.name();
    // The note has the checksum of what was uploaded whole, and then the names that are ours.
    List<String> note = List.of(notes.get(NOTE, key).split("/", -1));
    List<String> earlier = note.subList(1, note.size());
    List<String> names = publication.files().stream().map(Uploader::nameOf).toList();
    try {
      String checksum = publication.checksum();
      if (checksum.equals(note.get(0)) && isLive.getAsBoolean()) {
        return new Upload(0, 0);
      }
      try (RemoteFolder remote =
          RemoteFolder.open(destination, crawl.http().forAnotherSite().build())) {
        List<String> there = remote.list(target.name());
        Plan plan = plan(remote, there, earlier);
        notes.put(
            NOTE,
            key,
            Stream.concat(earlier.stream(), names.stream())
                .distinct()
                .collect(joining("/", "/", "")));
        send(remote, plan.toSend(), beforeChange);
        Pattern leftover =
            Pattern.compile(Pattern.quote(target.name()) + "[.-].*" + Pattern.quote(TEMPORARY));
        for (String name :
            Stream.concat(
                    plan.toRemove().stream(), there.stream().filter(leftover.asMatchPredicate()))
                .toList()) {
          remote.delete(name);
        }
        notes.put(NOTE, key, checksum + "/" + String.join("/", names));
        return new Upload(plan.toSend().size(), plan.toRemove().size());
      }
    } catch (IOException e) {
      throw failure(destination, e);
    }
  }

  /**
   * Says why a destination cannot be used. The password is masked, since the server's error text
   * may quote it.
   */
  public static CrawlException failure(Destination destination, IOException cause) {
    String said = String.valueOf(cause.getMessage());
    String masked =
        destination.password().length() < 4 ? said : said.replace(destination.password(), "…");
    Message wayOut =
        cause instanceof RemoteFolder.UntrustedHost host
            ? Message.of(
                " Its fingerprint is ",
                host.fingerprint(),
                ". If its owner confirms that, give it as ",
                Setting.SSH_FINGERPRINT,
                ".")
            : Message.of();
    return new CrawlException(
        CrawlException.Kind.DELIVERY,
        "Cannot upload to ",
        destination,
        ": ",
        StringUtils.stripEnd(Words.cut(masked, 400), "."),
        ".",
        wayOut);
  }

  /** {@code toSend} has the parts first, and each index after its own. */
  private record Plan(List<Path> toSend, List<String> toRemove) {}

  private Plan plan(RemoteFolder remote, List<String> there, List<String> earlier)
      throws IOException {
    try (RemoteCopy copy = new RemoteCopy(remote, target)) {
      copy.download(there);
      List<Path> own =
          SitemapWriter.ownFiles(copy.options(), earlier.stream().map(Path::of).toList());
      List<Path> toSend = new ArrayList<>();
      for (Path file : publication.files()) {
        Path old = copy.fileOf(nameOf(file));
        if (!Files.exists(old) || Files.mismatch(old, file) >= 0) {
          refuseIfInTheWay(old, own);
          toSend.add(0, file);
        }
      }
      // Our own earlier upload needs no shrink guard: the guard has already run against the local
      // copy of it.
      boolean known =
          !earlier.isEmpty()
              && copy.mainFiles()
                  .allMatch(file -> SitemapWriter.isSigned(file) || nameOf(file).contains(".txt"));
      if (!toSend.isEmpty() && !known && !force) {
        guard(copy, own);
      }
      Set<String> names =
          publication.files().stream().map(Uploader::nameOf).collect(Collectors.toSet());
      return new Plan(
          toSend,
          own.stream()
              .map(Uploader::nameOf)
              .filter(name -> !names.contains(name))
              .distinct()
              .toList());
    }
  }

  /** Only the main XML or text file of another program is ours to replace. */
  private void refuseIfInTheWay(Path old, List<Path> own) throws IOException {
    boolean main =
        Stream.of(Format.XML, Format.TXT)
            .map(target::file)
            .map(Uploader::nameOf)
            .anyMatch(nameOf(old)::equals);
    if (Files.exists(old) && !main && !own.contains(old)) {
      throw new IOException(
          nameOf(old)
              + " there was not written by sitewalk and would be replaced; delete it, or give the sitemap another name");
    }
  }

  private void guard(RemoteCopy copy, List<Path> own) {
    try {
      ShrinkGuard.check(listing, copy.options(), own, crawl.otherSitemaps(), null);
    } catch (CrawlException refused) {
      String folder = copy.options().folder() + File.separator;
      throw new CrawlException(
          CrawlException.Kind.DELIVERY,
          "Nothing was uploaded. ",
          refused.message().replace(folder, "the destination's "));
    }
  }

  private static void send(RemoteFolder remote, List<Path> files, Runnable beforeChange)
      throws IOException {
    if (!remote.renames()) {
      beforeChange.run();
      for (Path file : files) {
        remote.upload(file, nameOf(file));
      }
      return;
    }
    String ending =
        "." + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + TEMPORARY;
    Deque<String> staged = new ArrayDeque<>();
    try {
      for (Path file : files) {
        staged.add(nameOf(file));
        remote.upload(file, nameOf(file) + ending);
      }
      beforeChange.run();
      for (; !staged.isEmpty(); staged.remove()) {
        remote.rename(staged.element() + ending, staged.element());
      }
    } finally {
      discard(remote, staged, ending);
    }
  }

  private static void discard(RemoteFolder remote, Collection<String> staged, String ending) {
    try {
      for (String name : staged) {
        remote.delete(name + ending);
      }
    } catch (IOException gone) {
      // The next upload removes what is left.
    }
  }

  private static String nameOf(Path file) {
    return file.getFileName().toString();
  }
}
