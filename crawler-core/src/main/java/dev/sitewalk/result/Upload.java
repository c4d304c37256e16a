package dev.sitewalk.result;

/**
 * What an upload has changed at its destination.
 *
 * @param sent how many files were missing there, or differed
 * @param removed how many of our stale files were deleted
 */
public record Upload(int sent, int removed) {}
