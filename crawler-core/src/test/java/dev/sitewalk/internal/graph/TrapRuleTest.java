package dev.sitewalk.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.page.OwnText;
import dev.sitewalk.internal.url.PageUrl;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rule, if any, takes a page for a repeat. */
class TrapRuleTest {
  private static PageUrl url(String path) {
    return PageUrl.ofNormalised("https://example.com" + path);
  }

  /** The traits compare the page with its parent. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /a?s=1         | /a?s=2           | copy same               | FRESH_ADDRESS
      /a;s=1         | /a;s=2           | copy same               | FRESH_ADDRESS
      /a?id=1        | /a?id=2          | -                       |
      /a/            | /a/b/            | copy same               | GROWING_PATH
      /a/            | /a/b/            | -                       |
      /s?a=x         | /s?a=x&b=y       | known                   | FILTERS
      /s?a=x&b=y&n=1 | /s?a=x&b=y&n=2   | known                   |
      /s/red/        | /s/red/large/    | known combination       | PATH_FILTERS
      /s/red/        | /s/red/large/    | combination             |
      /s/men/        | /s/men/shoes/    | known                   |
      /x/one         | /y/two           | copy same               | LOOKALIKE
      /c/2024/1      | /c/2024/2        | same dates              | CALENDAR
      /c/2024/1      | /c/2024/2        | same dates items        |
      /r/2024/1      | /r/2024/2        | same dates chance figures | RECURRING_FIGURES
      /m/2024/1/1    | /m/2024/1/2      | same dates chance       | ROTATION
      /day/7         | /day/8           | same dates values       | CALENDAR
      /day/7         | /day/8           | same dates years        | CALENDAR
      /person/7      | /person/8        | same dates values years | PAGE_NUMBERS
      /r/2024/1      | /r/2024/2        | dates                   |
      /l?page=8      | /l?page=9        | same                    | EMPTY_PAGES
      /l?page=8      | /l?page=9        | same items              |
      /book/8        | /book/9          | same                    | PAGE_NUMBERS
      /find?q=a      | /find?q=a+b      | same                    | ECHOES
      /find?q=a      | /find?q=a+b      | known list              | ECHOES
      /town/a        | /town/b          | known list values       |
      /find?q=a      | /find?q=a+b      | list                    |
      /post          | /tag/a           | same list               |
      """)
  void theFirstRuleThatMatches(String parent, String page, String traits, TrapRule expected) {
    Set<String> has = Set.of(traits.split(" "));
    Family family =
        TrapRule.firstMatch(
            new Sighting(
                url(page),
                url(parent),
                null,
                new OwnText(
                    1,
                    List.of(),
                    0,
                    has.contains("figures"),
                    has.contains("list"),
                    true,
                    List.of(),
                    has.contains("years")),
                has.contains("copy") ? url(parent) : null,
                has.contains("copy"),
                has.contains("same") ? url(parent) : null,
                has.contains("chance"),
                has.contains("dates"),
                has.contains("known"),
                has.contains("values"),
                false,
                has.contains("combination"),
                has.contains("items"),
                false));
    assertThat(family == null ? null : family.rule()).isEqualTo(expected);
  }
}
