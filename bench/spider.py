"""Scrapy's part in the benchmark: follow every link within the site, over 8 connections."""

import scrapy
from scrapy.linkextractors import LinkExtractor


class WholeSite(scrapy.Spider):
    name = "whole-site"
    custom_settings = {"CONCURRENT_REQUESTS": 8, "ROBOTSTXT_OBEY": True, "LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False}
    links = LinkExtractor()

    def start_requests(self):
        yield scrapy.Request(self.start)

    def parse(self, response):
        if isinstance(response, scrapy.http.HtmlResponse):
            yield from (scrapy.Request(link.url) for link in self.links.extract_links(response) if link.url.startswith(self.start))
