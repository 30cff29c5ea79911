package org.example.conformance;

import android.app.Dialog;
import android.os.Bundle;
import android.os.Handler;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import org.apache.http.client.entity.UrlEncodedFormEntity;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.impl.client.DefaultHttpClient;
import org.apache.http.message.BasicNameValuePair;
import org.apache.http.util.EntityUtils;
import org.json.JSONObject;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserFactory;

/** Classes and rules that Android has and a plain JVM does not. */
@SuppressWarnings("deprecation") // Old apps still use Apache HTTP.
public final class Platform extends Panel {
  @Override
  void fill(Bundle state) {
    button("Apache HTTP", Platform::apacheHttp);
    button("JSON", () -> Journal.note(new JSONObject("{b: 1, a: [true]}").toString()));
    button(
        "XML",
        () -> {
          XmlPullParser parser = XmlPullParserFactory.newInstance().newPullParser();
          parser.setInput(new StringReader("<jar>jam</jar>"));
          parser.nextTag();
          Journal.note(parser.getName() + " of " + parser.nextText());
        });
    backgroundButton("Handler off main", () -> new Handler());
    backgroundButton("View off main", () -> getWindow().getDecorView().getParent().requestLayout());
    button("Dialog with no token", () -> new Dialog(getApplicationContext()).show());
  }

  private static void apacheHttp() throws IOException {
    HttpPost post = new HttpPost("https://example.invalid/form");
    post.setEntity(new UrlEncodedFormEntity(Arrays.asList(new BasicNameValuePair("a", "b c"))));
    Journal.note(post.getMethod() + " " + EntityUtils.toString(post.getEntity()));
    Journal.note(new DefaultHttpClient().getCookieStore().getCookies().size() + " cookies");
  }
}
