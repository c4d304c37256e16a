package dev.sitewalk.upload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplacingTest {
  private final Map<String, String> files =
      new HashMap<>(Map.of("staged", "new", "sitemap.xml", "old"));
  private String locked = "";

  /** Like plain SFTP, it refuses to rename onto a file. */
  private void rename(String from, String to) throws IOException {
    if (files.containsKey(to) || !files.containsKey(from) || from.equals(locked)) {
      throw new IOException("refused");
    }
    files.put(to, files.remove(from));
  }

  @Test
  void aFileIsReplacedWhereTheServerWillNotRenameOntoIt() throws IOException {
    Replacing.replace("staged", "sitemap.xml", this::rename, files::remove);
    assertThat(files).isEqualTo(Map.of("sitemap.xml", "new"));
  }

  @Test
  void theOldFileComesBackIfTheNewOneCannotBeRenamed() {
    locked = "staged";
    assertThatThrownBy(
            () -> Replacing.replace("staged", "sitemap.xml", this::rename, files::remove))
        .hasMessage("refused");
    assertThat(files).isEqualTo(Map.of("staged", "new", "sitemap.xml", "old"));
  }
}
