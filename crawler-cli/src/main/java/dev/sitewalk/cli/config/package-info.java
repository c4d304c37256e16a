/** The TOML file that {@code --config} names. */
@NullMarked
package dev.sitewalk.cli.config;

import org.jspecify.annotations.NullMarked;
