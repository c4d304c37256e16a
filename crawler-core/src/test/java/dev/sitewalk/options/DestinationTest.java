package dev.sitewalk.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitewalk.internal.deliver.Uploader;
import dev.sitewalk.result.InvalidSettingException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftps://me:hush@host.test/home/me@other.test/www",
        "sftp://me@host.test:2222/home/me@other.test"
      })
  void anAddressWithTwoPossibleHostsIsRefused(String url) {
    assertThatThrownBy(() -> Destination.at(url))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining("%40")
        .hasMessageNotContaining("hush");
  }

  @Test
  void anAtSignMayStandInAUsersNameOrEscapedInAFolder() {
    Destination destination =
        Destination.at("ftps://me@mail.test:hush@host.test/home/me%40other.test").build();
    assertThat(destination.host()).isEqualTo("host.test");
    assertThat(destination.user()).isEqualTo("me@mail.test");
    assertThat(destination.folder()).isEqualTo("/home/me@other.test");
  }

  @Test
  void aPasswordThatAServerQuotesIsMaskedThoughItEndsInAFullStop() {
    Destination destination = Destination.at("ftps://me:hush.@host.test/www").build();
    assertThat(Uploader.failure(destination, new IOException("wrong password hush.")))
        .hasMessageNotContaining("hush");
  }
}
