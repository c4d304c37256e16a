package dev.sitewalk.internal.fetch;

/** Makes one request and gives one result. Redirects are results, never followed here. */
public interface Fetcher {
  FetchResult fetch(FetchRequest request) throws InterruptedException;
}
