/** The web pages and the API of {@code serve}. */
@NullMarked
package dev.sitewalk.server.web;

import org.jspecify.annotations.NullMarked;
