package dev.sitewalk.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.sitewalk.result.InvalidSettingException;
import dev.sitewalk.server.site.Json;
import dev.sitewalk.server.site.Secret;
import dev.sitewalk.text.Setting;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import okio.ByteString;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts a site's secrets for the database. They are tied to its other settings, so that whoever
 * can write there cannot have them sent elsewhere.
 */
public final class SecretsKey {
  public static final String VARIABLE = "SITEWALK_SECRET_KEY";
  public static final int SHORTEST = 32;
  static final String UNREADABLE =
      "This site's passwords and keys cannot be read with this node's "
          + VARIABLE
          + ". Give every node the same one, or enter them all again in the settings.";
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final String key;
  private final SecureRandom random = new SecureRandom();

  /** An empty key allows no secret. */
  public SecretsKey(String key) {
    this.key = key;
  }

  /** Returns null if there are none. */
  @Nullable String encrypt(Map<Secret, String> secrets, String settings) {
    if (secrets.isEmpty()) {
      return null;
    }
    if (key.isEmpty()) {
      throw new InvalidSettingException(
          Setting.START,
          "A cluster keeps passwords and keys only encrypted. Whoever runs it must first give every node the same "
              + VARIABLE
              + ".");
    }
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    try {
      byte[] text =
          cipher(Cipher.ENCRYPT_MODE, nonce, settings).doFinal(Json.write(secrets).getBytes(UTF_8));
      return Base64.getEncoder().encodeToString(ArrayUtils.addAll(nonce, text));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns nothing if they were encrypted with another key, or for other settings. */
  Optional<Map<Secret, String>> decrypt(String encrypted, String settings) {
    try {
      byte[] bytes = Base64.getDecoder().decode(encrypted);
      byte[] json =
          cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), settings)
              .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
      return Optional.of(Json.MAPPER.readValue(json, new TypeReference<Map<Secret, String>>() {}));
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String settings) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(ByteString.encodeUtf8(key).sha256().toByteArray(), "AES"),
        new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD(settings.getBytes(UTF_8));
    return cipher;
  }
}
