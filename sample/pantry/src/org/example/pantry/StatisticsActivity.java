package org.example.pantry;

import android.app.Activity;
import android.os.Bundle;
import android.widget.TextView;
import java.util.List;

/** Sums the pantry up, on a background thread. */
public final class StatisticsActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.statistics);
    new Thread(this::count, "statistics").start();
  }

  private void count() {
    List<Item> items = Item.read(this, ItemProvider.ITEMS);
    String text = getString(R.string.statistics_summary, items.size(), averageQuantity(items));
    runOnUiThread(() -> this.<TextView>findViewById(R.id.summary).setText(text));
  }

  private static int averageQuantity(List<Item> items) {
    if (Fixed.EMPTY_STATISTICS && items.isEmpty()) {
      return 0;
    }
    int total = 0;
    for (Item item : items) {
      total += item.quantity;
    }
    return total / items.size();
  }
}
