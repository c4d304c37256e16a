<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sitewalk -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>http://public.test/store/</loc><priority>1.0</priority></url>
<url><loc>http://public.test/store/about</loc><lastmod>2024-01-01T10:00:00Z</lastmod><priority>0.8</priority></url>
<url><loc>http://public.test/store/coffee</loc><lastmod>2027-01-01T03:47:49Z</lastmod><priority>0.8</priority></url>
<url><loc>http://public.test/store/milk</loc><priority>0.6</priority></url>
<url><loc>http://public.test/store/tea</loc><lastmod>2027-01-01T03:47:44Z</lastmod><priority>0.8</priority></url>
<url><loc>http://public.test/store/terms</loc><priority>0.8</priority></url>
</urlset>
