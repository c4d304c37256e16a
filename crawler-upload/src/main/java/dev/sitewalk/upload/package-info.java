/** Folders on SFTP and FTPS servers and in S3 buckets, each through its library. */
@NullMarked
package dev.sitewalk.upload;

import org.jspecify.annotations.NullMarked;
