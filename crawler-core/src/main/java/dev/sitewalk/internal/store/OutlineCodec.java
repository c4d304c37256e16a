package dev.sitewalk.internal.store;

import dev.sitewalk.internal.page.Outline;
import dev.sitewalk.result.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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

  static byte[] encode(Outline outline) {
    RecordBuffer out = new RecordBuffer(256 + 64 * outline.anchors().size());
    out.putList(outline.fragments(), out::putShortHash)
        .putList(
            outline.anchors(),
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
    return out.seal();
  }

  static Outline decode(RecordBuffer in) {
    List<Integer> fragments = in.getList(in::getShortHash);
    return new Outline(
        in.getList(
            () ->
                new Outline.Anchor(
                    in.getInt() - 1,
                    in.getText(),
                    in.getText(),
                    in.getText(),
                    Place.valueOf(in.getText()))),
        in.getList(
            () ->
                new Outline.Picture(
                    in.getText(), in.getText(), in.getText(), Place.valueOf(in.getText()))),
        fragments);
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
