package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.result.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import okio.Buffer;
import okio.BufferedSink;
import okio.DeflaterSink;
import okio.Okio;
import okio.Sink;

/** An {@link Outline} as a blob. It is compressed, since a page's links are much alike. */
final class OutlineCodec {
  private OutlineCodec() {}

  /**
   * {@code inMenu} gives each link's place in a menu, or -1; the links past its end are in none.
   */
  static byte[] encode(Outline outline, int[] inMenu) {
    RecordBuffer out = new RecordBuffer(2048);
    List<Outline.Anchor> own = new ArrayList<>();
    for (int at = 0; at < outline.anchors().size(); at++) {
      if (at >= inMenu.length || inMenu[at] < 0) {
        own.add(outline.anchors().get(at));
      }
    }
    out.putList(outline.fragments(), out::putShortHash)
        .putList(
            own,
            anchor ->
                out.putNumber(anchor.link() + 1L)
                    .putText(anchor.href())
                    .putText(anchor.text())
                    .putText(anchor.rel())
                    .putText(anchor.place().name()))
        .putList(
            outline.pictures(),
            picture ->
                out.putText(picture.url())
                    .putText(picture.source())
                    .putText(picture.alt())
                    .putText(picture.place().name()));
    // The three numbers of a menu's link mostly rise in step, so their differences pack well.
    for (int at = 0, last = 0; at < inMenu.length; at++) {
      if (inMenu[at] >= 0) {
        out.putNumber(at - last)
            .putSigned(inMenu[at] - at)
            .putSigned(outline.anchors().get(at).link() - at);
        last = at;
      }
    }
    return out.seal();
  }

  static Outline decode(RecordBuffer in, List<Outline.Anchor> menu) {
    List<Integer> fragments = in.getList(in::getShortHash);
    Iterator<Outline.Anchor> own =
        in.getList(
                () ->
                    new Outline.Anchor(
                        in.getInt() - 1,
                        in.getText(),
                        in.getText(),
                        in.getText(),
                        Place.valueOf(in.getText())))
            .iterator();
    List<Outline.Picture> pictures =
        in.getList(
            () ->
                new Outline.Picture(
                    in.getText(), in.getText(), in.getText(), Place.valueOf(in.getText())));
    List<Outline.Anchor> anchors = new ArrayList<>();
    for (int at = 0; in.hasMore(); ) {
      at += in.getInt();
      while (anchors.size() < at) {
        anchors.add(own.next());
      }
      anchors.add(menu.get(at + in.getSigned()).leadingTo(at + in.getSigned()));
    }
    own.forEachRemaining(anchors::add);
    return new Outline(anchors, pictures, fragments);
  }

  static byte[] compress(byte[] encoded) {
    Buffer packed = new Buffer();
    try (BufferedSink out =
        Okio.buffer(new DeflaterSink((Sink) packed, new Deflater(Deflater.BEST_SPEED)))) {
      out.write(encoded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.readByteArray();
  }

  /** Damaged bytes give nothing, which no checksum passes. */
  static byte[] expand(byte[] packed) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    } catch (IOException damaged) {
      return new byte[0];
    }
  }
}
