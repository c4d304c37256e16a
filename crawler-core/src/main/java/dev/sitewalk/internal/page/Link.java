package dev.sitewalk.internal.page;

import dev.sitewalk.internal.url.PageUrl;

/** A link, resolved and under the site's own address. */
public record Link(PageUrl target, LinkKind kind) {}
