package dev.sitewalk.server.round;

import dev.sitewalk.Webhook;
import dev.sitewalk.options.HttpOptions;

/** A webhook, and the route to it. */
public record Recipient(Webhook webhook, HttpOptions http) {}
