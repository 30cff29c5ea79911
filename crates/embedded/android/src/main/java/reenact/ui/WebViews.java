package reenact.ui;

import android.graphics.Rect;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import android.print.PageRange;
import android.print.PrintAttributes;
import android.print.PrintDocumentAdapter;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.GeolocationPermissions;
import android.webkit.RoboCookieManager;
import android.webkit.WebStorage;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import android.webkit.WebViewFactoryProvider;
import android.webkit.WebViewProvider;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import org.robolectric.fakes.RoboWebSettings;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.process.Doubts;
import reenact.system.Phone;

/** Web views that take up their room and finish loading, but show no page and run no script. */
final class WebViews {
  private final WebView view;
  private final WebView.PrivateAccess inherited;
  private final RoboWebSettings settings = new RoboWebSettings();
  private WebViewClient client;
  private String url;

  /** The phone has no printer, so it is never asked for a page. */
  private static final class NothingToPrint extends PrintDocumentAdapter {
    @Override
    public void onLayout(
        PrintAttributes before,
        PrintAttributes after,
        CancellationSignal signal,
        LayoutResultCallback result,
        Bundle extras) {}

    @Override
    public void onWrite(
        PageRange[] pages,
        ParcelFileDescriptor file,
        CancellationSignal signal,
        WriteResultCallback result) {}
  }

  private WebViews(WebView view, WebView.PrivateAccess inherited) {
    this.view = view;
    this.inherited = inherited;
  }

  @Replaces("android.webkit.WebViewFactory#getProvider")
  static Object provider(Call call) {
    return imitate(WebViewFactoryProvider.class, WebViews::answerForAll);
  }

  @SuppressWarnings("deprecation")
  private static Object answerForAll(Call call) {
    return switch (call.name()) {
      case "createWebView" ->
          imitate(
              WebViewProvider.class,
              new WebViews(call.get(WebView.class), call.get(WebView.PrivateAccess.class))::answer);
      case "getStatics" -> imitate(call.returnType(), WebViews::answerForAll);
      case "getDefaultUserAgent" -> "Mozilla/5.0 (Linux; Android)";
      case "getCookieManager" -> new RoboCookieManager();

      case "getWebStorage" -> new WebStorage();
      case "getGeolocationPermissions" -> new GeolocationPermissions();
      default -> null;
    };
  }

  private Object answer(Call call) {
    switch (call.name()) {
      case "setWebViewClient" -> client = call.get(WebViewClient.class);
      case "loadUrl", "postUrl" -> load(call.string(0));
      case "loadData", "loadDataWithBaseURL" -> load("about:blank");
      case "setLayoutParams" ->
          inherited.super_setLayoutParams(call.get(ViewGroup.LayoutParams.class));
      case "onMeasure" ->
          inherited.setMeasuredDimension(
              View.MeasureSpec.getSize(call.integer(0)), View.MeasureSpec.getSize(call.integer(1)));
      default -> {}
    }
    return switch (call.name()) {
      case "getViewDelegate", "getScrollDelegate" -> imitate(call.returnType(), this::answer);
      case "setFrame" ->
          inherited.super_setFrame(
              call.integer(0), call.integer(1), call.integer(2), call.integer(3));
      case "requestFocus" -> inherited.super_requestFocus(call.integer(0), call.get(Rect.class));
      case "getHandler", "findFocus" -> call.arguments()[0];
      case "getSettings" -> settings;
      case "getWebViewClient" -> client;
      case "getUrl", "getOriginalUrl", "getTitle" -> url;
      case "getProgress" -> 100;
      case "createPrintDocumentAdapter" -> new NothingToPrint();
      case "getHitTestResult" -> new WebView.HitTestResult();
      default -> null;
    };
  }

  private void load(String address) {
    if (address == null || address.startsWith("javascript:")) {
      return;
    }
    Doubts.gap("web_view", "the content of a web view is not shown");
    url = address;
    Phone.current()
        .process
        .post(
            () -> {
              if (client != null) {
                client.onPageStarted(view, address, null);
                client.onPageFinished(view, address);
              }
            });
  }

  /** An object of an interface; where it has no answer, it makes up zero or null. */
  private static Object imitate(Class<?> type, Function<Call, Object> answers) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          Object answer = answers.apply(new Call(method, proxy, arguments));
          return answer == null ? madeUp(method) : answer;
        });
  }

  private static Object madeUp(Method method) {
    if (!method.getReturnType().isPrimitive()) {
      Doubts.madeUp("WebView." + method.getName(), method.getReturnType());
    }
    return Mirror.nothing(method.getReturnType());
  }
}
