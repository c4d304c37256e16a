package dev.sitewalk.internal.store;

import dev.sitewalk.result.CrawlException;
import dev.sitewalk.text.Setting;

/** Which format a state file has, and whether its tables are those of that format. */
record StateFormat(Database db) {
  /** The version of the schema and of {@link RecordCodec}. */
  static final int CURRENT = 3;

  private static final int APPLICATION_ID = 0x5357_4C4B; // "SWLK"

  /** Returns 0 for a file that is still empty. */
  long number() {
    return db.number("PRAGMA user_version");
  }

  /** Throws unless this release can read the file. Returns whether it is still empty. */
  boolean check() {
    if (db.number("SELECT count(*) FROM sqlite_schema") == 0) {
      return true;
    }
    long format = number();
    if (format > CURRENT) {
      throw new CrawlException(
          CrawlException.Kind.STATE_UNREADABLE,
          "The state in "
              + db.file()
              + " was written by a newer sitewalk (format "
              + format
              + "; this one reads "
              + CURRENT
              + "). Upgrade, or use ",
          Setting.FRESH,
          " to set it aside and start anew.");
    }
    boolean whole =
        format == 1
            ? count("name IN ('meta', 'url', 'page', 'int_column')") == 4
            : Schema.ALL.stream().allMatch(sql -> count("sql = ?", sql) == 1);
    if (format < 1 || !whole || db.number("PRAGMA application_id") != APPLICATION_ID) {
      throw db.damaged();
    }
    return false;
  }

  /** Gives an empty file its tables. */
  void create() {
    Schema.ALL.forEach(db::update);
    db.update("PRAGMA application_id = " + APPLICATION_ID);
  }

  void markCurrent() {
    db.update("PRAGMA user_version = " + CURRENT);
  }

  private long count(String condition, Object... arguments) {
    return db.number("SELECT count(*) FROM sqlite_schema WHERE " + condition, arguments);
  }
}
