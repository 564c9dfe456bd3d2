<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>Gadget Desk</title>
  <link>https://example.org/</link>
  <description>Invented news about invented brands</description>
  <item>
    <title>Norvo X2 review: the camera to beat</title>
    <link>https://example.org/gadgets/1</link>
    <pubDate>05 Mar 2026 09:00:00 GMT</pubDate>
    <description>We spent a fortnight with the new phone.</description>
    <content:encoded><![CDATA[<p>The Norvo X2 takes the best photos of any phone at its price. Colours are natural and night shots are sharp. The Kelvix K3 costs the same and has a larger battery.</p>]]></content:encoded>
  </item>
  <item>
    <title>Zentra pauses Z5 update after battery complaints</title>
    <link>https://example.org/gadgets/2</link>
    <pubDate>18 Mar 2026 09:00:00 GMT</pubDate>
    <description>Owners say that their phones run flat by midday.</description>
    <content:encoded><![CDATA[<p>Zentra has paused its March update for the Z5 after hundreds of owners complained of battery drain. The company said that a fix would follow within a week.</p>]]></content:encoded>
  </item>
  <item>
    <title>केल्विक्स ने जयपुर में दो नए स्टोर खोले</title>
    <link>https://example.org/gadgets/3</link>
    <pubDate>24 Mar 2026 09:00:00 GMT</pubDate>
    <description>कंपनी इस साल दस और स्टोर खोलेगी।</description>
    <content:encoded><![CDATA[<p>स्मार्टफोन कंपनी केल्विक्स ने जयपुर में दो नए स्टोर खोले हैं। इन स्टोर में फोन की मरम्मत भी होगी।</p>]]></content:encoded>
  </item>
</channel>
</rss>
