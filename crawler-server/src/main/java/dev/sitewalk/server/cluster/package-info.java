/**
 * Shares sites among machines through PostgreSQL. db-scheduler does the claiming and the failover.
 */
@NullMarked
package dev.sitewalk.server.cluster;

import org.jspecify.annotations.NullMarked;
