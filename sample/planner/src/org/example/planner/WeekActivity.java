package org.example.planner;

import android.view.MotionEvent;
import android.widget.ListView;
import java.util.List;

/** Cannot move a row, and takes the screen under it along when it goes. */
public final class WeekActivity extends Page {
  private boolean holding;
  private int first;

  @Override
  void fill() {
    ListView list = add(new ListView(this));
    rows(list, List.of("Monday", "Tuesday", "Friday"));
    list.setOnItemLongClickListener((parent, row, position, id) -> holding = true);
    list.setOnTouchListener(
        (view, event) -> {
          boolean isDropped = holding && event.getAction() == MotionEvent.ACTION_UP;
          holding &= !isDropped;
          int row = list.pointToPosition((int) event.getX(), (int) event.getY());
          if (isDropped && row != first && !Variant.FIXED) {
            throw new UnsupportedOperationException("the days are fixed");
          }
          first = event.getAction() == MotionEvent.ACTION_DOWN ? row : first;
          return false;
        });
  }

  @Override
  public void finish() {
    if (Variant.FIXED) {
      super.finish();
    } else {
      finishAffinity();
    }
  }
}
