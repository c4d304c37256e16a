<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sitewalk -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://shop.test/</loc><priority>1.0</priority></url>
<url><loc>http://shop.test/about</loc><lastmod>2024-01-01T10:00:00Z</lastmod><priority>0.8</priority></url>
<url><loc>http://shop.test/coffee</loc><lastmod>2027-01-01T03:47:36Z</lastmod><priority>0.8</priority></url>
<url><loc>http://shop.test/milk</loc><priority>0.6</priority></url>
<url><loc>http://shop.test/tea</loc><lastmod>2027-01-01T03:47:33Z</lastmod><priority>0.8</priority></url>
<url><loc>http://shop.test/terms</loc><priority>0.8</priority></url>
</urlset>
