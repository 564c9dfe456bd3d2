<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Sample News</title>
    <link>https://example.org/</link>
    <description>Invented headlines to try feedtint on</description>
    <item>
      <title>Harbour City win the cup final on penalties</title>
      <link>https://example.org/news/1</link>
      <guid>https://example.org/news/1</guid>
      <pubDate>Fri, 01 Jan 2027 19:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Central bank holds interest rates at 4%</title>
      <link>https://example.org/news/2</link>
      <guid>https://example.org/news/2</guid>
      <pubDate>Fri, 01 Jan 2027 18:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Astronomers find a planet with two suns</title>
      <link>https://example.org/news/3</link>
      <guid>https://example.org/news/3</guid>
      <pubDate>Fri, 01 Jan 2027 17:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Wedding party bus leaves road, killing six</title>
      <link>https://example.org/news/4</link>
      <guid>https://example.org/news/4</guid>
      <pubDate>Fri, 01 Jan 2027 16:00:00 GMT</pubDate>
    </item>
    <item>
      <title>This lemon cake is to die for</title>
      <link>https://example.org/news/5</link>
      <guid>https://example.org/news/5</guid>
      <pubDate>Fri, 01 Jan 2027 15:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Carmaker to cut 2,000 jobs</title>
      <link>https://example.org/news/6</link>
      <guid>https://example.org/news/6</guid>
      <pubDate>Fri, 01 Jan 2027 14:00:00 GMT</pubDate>
    </item>
    <item>
      <title>मानसून की पहली बारिश से किसानों को राहत</title>
      <link>https://example.org/news/7</link>
      <guid>https://example.org/news/7</guid>
      <pubDate>Fri, 01 Jan 2027 13:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Naya smartphone agle hafte hoga launch</title>
      <link>https://example.org/news/8</link>
      <guid>https://example.org/news/8</guid>
      <pubDate>Fri, 01 Jan 2027 12:00:00 GMT</pubDate>
    </item>
    <item>
      <title>国产大飞机完成首次商业飞行</title>
      <link>https://example.org/news/9</link>
      <guid>https://example.org/news/9</guid>
      <pubDate>Fri, 01 Jan 2027 11:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
