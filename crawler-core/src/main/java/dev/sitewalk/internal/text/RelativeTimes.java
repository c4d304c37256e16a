package dev.sitewalk.internal.text;

import com.carrotsearch.hppc.IntHashSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds times such as "3 days ago", which change while nobody edits them. */
public final class RelativeTimes {
  private static final String BEFORE =
      "vor|il y a|hace|há|fa|před|pred|prije|acum|πριν|منذ|قبل|לפני";
  private static final String AFTER =
      "ago|geleden|fa|atrás|назад|тому|temu|önce|sitten|sedan|siden|lalu|trước";
  private static final String ALONE =
      "just now|yesterday|today|gerade eben|gestern|vorgestern|heute|hier|aujourd['’]hui|ayer|hoy|ieri|oggi|ontem|hoje|gisteren|vandaag|вчера|сегодня|только что|wczoraj|dzisiaj";

  /** How the names of units of time begin. */
  private static final String UNIT =
      "(?:se[ckgmt]|min|moment|instant|h(?:our|r|eure|ora|od|ari|afta)|da[ygn]|we[ek]|mon(?:th|at)|y(?:ear|r|ıl)|stund|tag|woche|jahr|jour|mois|an[sno]?|año"
          + "|d[ií]a|m[eê]s|or[ae]|giorn|uur|maand|jaar|ti[mj]|veck|uk|ug|månad|måned|år|godz|dn|dzie|t[yý][gd]|mies|měs|la?e?t|rok|saniye|dakika|saat|gün|ay"
          + "|tun|päiv|viik|kuuk|vuo|detik|menit|jam|bulan|tahun|giây|phút|giờ|ngày|tuần|tháng|năm|zi|săpt|lun"
          + "|сек|мин|хвил|час|год|дн|ден|недел|тиж|мес|міс|лет|рок|рік|λεπτ|ώρ|ημέρ|μήν|دق|ساع|يوم|أيام|شهر|דק|שע|ימים)\\p{L}{0,8}+\\.?";

  private static final String ARTICLES = "a|an|few|one|einem|einer|un|une|una|um|uma|een|en|ett";
  private static final String ROUGHLY =
      "(?:(?:about|over|almost|less than|etwa|environ|cerca de) )?";
  private static final String AMOUNT = ROUGHLY + "(?:\\d{1,4}+ ?|(?:a few|" + ARTICLES + ") |un')";
  private static final String SPAN = "(?:" + AMOUNT + UNIT + "|\\d{1,3}+ ?(?:mo|[smhdwy]))";
  private static final String SPANS = SPAN + "(?:(?:,| and| und| et| y)? " + SPAN + "){0,2}";

  /** Many languages have one word for "ago" and "before". Near these words it is a deadline. */
  private static final String NOT_AFTER = "(?<!nicht |frühestens |en geç |en az |לא |עד )";

  private static final String NOT_BEFORE =
      "(?! (?:من|على|מה\\p{L}++|ממועד|מתאריך|מיום|giờ|khi|ngày|chuyến|lúc)(?!\\p{L}))";
  private static final String UNSPACED =
      "(?<![\\d月월の])(?<!월 )\\d{1,4}+ ?(?:秒|分[钟鐘]?|小[时時]|時間|天|日|周|週間?|[個个かヶカ]?月|年|초|분|시간|일|주|개월|달|년) ?[前전]"
          + "(?!まで|迄|から|より|に(?!更新|投稿|公開|作成|編集|回答)|까지|부터|提交|取消|[预預申报報到通完])|昨[天日]|今[天日]|刚刚|어제|오늘";
  private static final String SPACED =
      "(?:%s) %s|(?:%s|(?<!\\d )%s) (?:yang )?(?:%s)|%s"
          .formatted(BEFORE, SPANS, SPANS, UNIT, AFTER, ALONE);
  private static final Pattern RELATIVE =
      Pattern.compile(
          "(?iu)(?<![\\p{L}\\d])%s(?:%s)(?!\\p{L})%s|%s"
              .formatted(NOT_AFTER, SPACED, NOT_BEFORE, UNSPACED));
  private static final Pattern LONE_SPAN = Pattern.compile("(?iu)\\s*+" + SPANS + "\\s*");
  private static final int LONGEST_LONE_SPAN = 30;
  private static final Pattern LONE_UNIT = Pattern.compile("(?iu)(?:" + UNIT + "|ms|[smhdwy])");
  private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0]+");

  /** Words of which each relative time has one. They spare nearly all text the search. */
  private static final IntHashSet MARKERS =
      Hashes.ofWords(
          Stream.of((BEFORE + "|" + AFTER + "|" + ALONE).split("\\|", -1))
              .map(phrase -> phrase.replaceFirst("[ \\[].*", ""))
              .filter(word -> !word.equals("just")));

  private static final IntHashSet ARTICLE_HASHES =
      Hashes.ofWords(Stream.of(ARTICLES.split("\\|", -1)));
  private static final int JUST = Hashes.ofWord("just");
  private static final int NOW = Hashes.ofWord("now");

  private RelativeTimes() {}

  /** Returns the hashes of the words for which {@link #isMarker(int, int)} may hold. */
  static IntStream markers() {
    return IntStream.concat(IntStream.of(MARKERS.toArray()), IntStream.of(NOW));
  }

  /** Takes the hashes of a word and of the one before it. "Just" alone is too common. */
  static boolean isMarker(int before, int word) {
    return (before == JUST && word == NOW) || MARKERS.contains(word);
  }

  /** The same for scripts that put no spaces between words. */
  static boolean isMarker(char c) {
    return c >= '\u2E80' && "前전昨今刚제늘".indexOf(c) >= 0;
  }

  /** Returns whether a text is nothing but a span of time, such as "about an hour". */
  public static boolean isSpan(Tokenizer tokens, String text) {
    int amount = text.length() <= LONGEST_LONE_SPAN ? tokens.size() - 2 : -1;
    return amount >= 0
        && (tokens.isNumber(amount) || ARTICLE_HASHES.contains(tokens.hash(amount)))
        && LONE_SPAN.matcher(text).matches();
  }

  static boolean isUnit(String word) {
    return LONE_UNIT.matcher(word).matches();
  }

  public static String without(String text) {
    return RELATIVE.matcher(SPACES.matcher(text).replaceAll(" ")).replaceAll("");
  }
}
