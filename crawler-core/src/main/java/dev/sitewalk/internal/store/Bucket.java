package dev.sitewalk.internal.store;

import dev.sitewalk.text.Message;
import dev.sitewalk.text.Setting;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The named values and columns of one thing in the state, such as a run or a publication. What was
 * never set reads as empty or zero.
 */
public final class Bucket {
  private static final String TEXT = "'";
  private static final String END_OF_MESSAGE = "";

  private final Database db;
  private final String name;

  Bucket(Database db, String name) {
    this.db = db;
    this.name = name;
  }

  public boolean exists() {
    return db.number("SELECT 1 FROM property WHERE bucket = ?", name) != 0;
  }

  public String text(String key) {
    return list(key).stream().findFirst().orElse("");
  }

  public long number(String key) {
    return db.number("SELECT value FROM property WHERE bucket = ? AND key = ?", name, key);
  }

  public Instant time(String key) {
    return Instant.ofEpochSecond(number(key));
  }

  public List<String> list(String key) {
    List<String> values = new ArrayList<>();
    db.forEach(
        "SELECT value FROM property WHERE bucket = ? AND key = ? ORDER BY position",
        row -> values.add(row.getString(1)),
        name,
        key);
    return values;
  }

  public List<Message> messages(String key) {
    List<Message> messages = new ArrayList<>();
    List<Serializable> parts = new ArrayList<>();
    for (String part : list(key)) {
      if (part.equals(END_OF_MESSAGE)) {
        messages.add(new Message(parts));
        parts.clear();
      } else {
        parts.add(part.startsWith(TEXT) ? part.substring(TEXT.length()) : Setting.valueOf(part));
      }
    }
    return messages;
  }

  public void set(String key, Object value) {
    setList(key, List.of(value));
  }

  public void setTime(String key, Instant time) {
    set(key, time.getEpochSecond());
  }

  public void setList(String key, List<?> values) {
    db.update("DELETE FROM property WHERE bucket = ? AND key = ?", name, key);
    for (int i = 0; i < values.size(); i++) {
      db.update("INSERT INTO property VALUES (?, ?, ?, ?)", name, key, i, values.get(i).toString());
    }
  }

  public void setMessages(String key, List<Message> messages) {
    List<String> values = new ArrayList<>();
    for (Message message : messages) {
      message
          .parts()
          .forEach(
              part -> values.add(part instanceof Setting setting ? setting.name() : TEXT + part));
      values.add(END_OF_MESSAGE);
    }
    setList(key, values);
  }

  public IntColumn column(String column) {
    IntColumn values = new IntColumn();
    db.forEach(
        "SELECT chunk, data FROM url_column WHERE bucket = ? AND name = ?",
        row -> values.restore(row.getInt(1), row.getBytes(2)),
        name,
        column);
    return values;
  }

  public void setColumn(String column, IntColumn values) {
    db.update("DELETE FROM url_column WHERE bucket = ? AND name = ?", name, column);
    for (int chunk = 0; chunk < values.chunkCount(); chunk++) {
      byte[] data = values.export(chunk);
      if (data != null) {
        db.update("INSERT INTO url_column VALUES (?, ?, ?, ?)", name, column, chunk, data);
      }
    }
  }

  public void delete() {
    db.update("DELETE FROM property WHERE bucket = ?", name);
    db.update("DELETE FROM url_column WHERE bucket = ?", name);
  }
}
