package dev.sitewalk.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitewalk.internal.url.PageUrl;
import dev.sitewalk.internal.url.ParameterFilter;
import dev.sitewalk.internal.url.Site;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PageModelTest {
  private static final PageUrl ROOT = PageUrl.parse("http://a.test/");

  private static int wording(String path, String text) {
    Site site = new Site(ROOT, null, new ParameterFilter(List.of()));
    PageContent page =
        new PageContent(site, ROOT.resolve(path), "", List.of(Block.of(Part.Kind.TEXT, text)));
    return PageModel.of(page, "", 1, Set.of()).digest().wording();
  }

  @Test
  void aYearsPageOnlyEchoesItsAddressWithTheDatesOfThatYear() {
    assertThat(wording("/year/2026", "No events from 01.01.2026"))
        .isEqualTo(wording("/year/2027", "No events from 01.01.2027"));
  }

  @Test
  void anItemWhoseNumberLooksLikeAYearKeepsTheYearsInItsText() {
    assertThat(wording("/item/2026", "Built in 1911"))
        .isNotEqualTo(wording("/item/2027", "Built in 1954"));
  }

  @Test
  void aNumberInTheAddressIsEchoedInAnyScriptsDigits() {
    assertThat(wording("/item/٤٢", "No item 42")).isEqualTo(wording("/item/٥٣", "No item 53"));
    assertThat(wording("/item/٤٢", "No item 7")).isNotEqualTo(wording("/item/٥٣", "No item 8"));
  }
}
