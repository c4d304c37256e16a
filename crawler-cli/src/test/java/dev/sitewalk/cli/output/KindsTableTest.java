package dev.sitewalk.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.result.PageKind;
import dev.sitewalk.result.PageKind.Decision;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class KindsTableTest {
  @Test
  void smallTrapsLeaveRoomForALargeKind() {
    List<PageKind> kinds = new ArrayList<>();
    for (int n = 0; n < 10; n++) {
      kinds.add(new PageKind("/" + n + "/*", "/" + n + "/a", 8, 3, 0, Decision.TRAP));
    }
    kinds.add(new PageKind("/sort?by=*", "/sort?by=name", 20, 20, 0, Decision.VIEW));
    kinds.add(new PageKind("/paper?id=*", "/paper?id=1", 600, 20, 0, Decision.VIEW));
    assertThat(String.join("\n", KindsTable.lines(kinds)))
        .contains("/paper?id=*", "trap, at /0/a")
        .doesNotContain("/sort");
  }
}
