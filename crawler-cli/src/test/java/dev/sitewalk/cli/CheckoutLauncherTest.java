package dev.sitewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script {@code ./sitewalk}, in a checkout whose Maven is a stand-in. */
class CheckoutLauncherTest {
  @TempDir Path root;

  private Path script(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    return file;
  }

  @Test
  void anEditThatChangesNoClassCostsOneBuild() throws Exception {
    String jar = "crawler-cli/target/sitewalk.jar";
    Path launcher = script("sitewalk", Files.readString(Path.of("../sitewalk")));
    script("bin/mvn", "#!/bin/sh\necho built >>builds\n[ -f " + jar + " ] || touch " + jar + "\n");
    script("crawler-cli/src/dist/bin/sitewalk", "#!/bin/sh\n");
    script("crawler-cli/src/main/Main.java", "// A new comment.");
    Files.setLastModifiedTime(script(jar, ""), FileTime.fromMillis(0));

    ProcessBuilder run = new ProcessBuilder(launcher.toString());
    run.environment().put("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
    assertThat(run.start().waitFor()).isZero();
    assertThat(run.start().waitFor()).isZero();
    assertThat(root.resolve("builds")).hasContent("built");
  }
}
