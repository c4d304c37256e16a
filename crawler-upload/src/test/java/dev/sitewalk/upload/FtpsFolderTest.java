package dev.sitewalk.upload;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.output.BrokenOutputStream;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPReply;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FtpsFolderTest {
  /** The end of a file, or all of a short one, may be sent only when the transfer is closed. */
  @ParameterizedTest
  @ValueSource(ints = {100, 100_000})
  void aTransferThatTheServerEndsIsReportedWithItsReason(int bytes, @TempDir Path folder)
      throws IOException {
    Path file = Files.write(folder.resolve("sitemap.xml"), new byte[bytes]);
    assertThatIOException()
        .isThrownBy(() -> new FtpsFolder(new FullDisk()).upload(file, "sitemap.xml.tmp"))
        .withMessage("could not write sitemap.xml (452 No space left)");
  }

  private static final class FullDisk extends FTPClient {
    private String reply = "150 Ok to send data.";

    @Override
    protected Socket _openDataConnection_(String command, String argument) {
      return new Socket() {
        @Override
        public OutputStream getOutputStream() {
          return new BrokenOutputStream(() -> new SocketException("Connection reset by peer"));
        }
      };
    }

    @Override
    public int getReply() {
      reply = "452 No space left.";
      return FTPReply.INSUFFICIENT_STORAGE;
    }

    @Override
    public String getReplyString() {
      return reply;
    }
  }
}
