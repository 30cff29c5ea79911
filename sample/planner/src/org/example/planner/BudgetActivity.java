package org.example.planner;

import android.text.InputType;
import android.text.TextUtils;
import android.widget.EditText;
import android.widget.TextView;

/** Takes no minus sign, divides by zero and cuts a line short. */
public final class BudgetActivity extends Page {
  @Override
  void fill() {
    EditText amount = add(new EditText(this));
    amount.setHint("Amount");
    int signed = Variant.FIXED ? InputType.TYPE_NUMBER_FLAG_SIGNED : 0;
    amount.setInputType(InputType.TYPE_CLASS_NUMBER | signed);
    TextView average = label("");
    button("Average", () -> average.setText("Per day: " + (Variant.FIXED ? 0 : Double.NaN)));
    TextView total = label("Monthly total");
    total.setSingleLine();
    total.setEllipsize(TextUtils.TruncateAt.END);
    total.getLayoutParams().width = Variant.FIXED ? 400 : 60;
  }
}
