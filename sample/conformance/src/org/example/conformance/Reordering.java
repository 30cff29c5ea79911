package org.example.conformance;

import android.os.Bundle;
import android.view.GestureDetector;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;

/** Rows that are moved as list libraries move them: held until they lift, and then dragged. */
public final class Reordering extends Panel {
  private static final int ROW_PIXELS = 72;

  @Override
  void fill(Bundle state) {
    ViewGroup column = findViewById(R.id.column);
    for (String name : new String[] {"First", "Second", "Third"}) {
      TextView row = new TextView(this);
      row.setText(name);
      row.setOnTouchListener(new Grip(name));
      column.addView(row, ViewGroup.LayoutParams.MATCH_PARENT, ROW_PIXELS);
    }
  }

  private final class Grip extends GestureDetector.SimpleOnGestureListener
      implements View.OnTouchListener {
    private final GestureDetector gestures = new GestureDetector(Reordering.this, this);
    private final String name;
    private boolean lifted;

    Grip(String name) {
      this.name = name;
    }

    @Override
    public void onLongPress(MotionEvent press) {
      lifted = true;
    }

    @Override
    public boolean onTouch(View row, MotionEvent event) {
      gestures.onTouchEvent(event);
      if (event.getAction() == MotionEvent.ACTION_UP) {
        int rows = Math.floorDiv((int) event.getY(), ROW_PIXELS);
        Journal.clear();
        Journal.note(name + (lifted ? " moved by " : " swiped by ") + rows);
        lifted = false;
      }
      return true;
    }
  }
}
