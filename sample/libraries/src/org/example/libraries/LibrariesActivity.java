package org.example.libraries;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.widget.LinearLayout;
import android.widget.TextView;
import androidx.work.OneTimeWorkRequest;
import androidx.work.WorkManager;
import androidx.work.Worker;
import androidx.work.WorkerParameters;
import com.google.android.gms.common.ConnectionResult;
import com.google.android.gms.common.GoogleApiAvailability;
import com.google.android.gms.location.LocationServices;
import com.google.firebase.FirebaseApp;
import java.io.InputStream;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;

/** Uses the libraries that most store apps start with, and shows a line for each answer. */
public final class LibrariesActivity extends Activity {
  private LinearLayout lines;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    lines = new LinearLayout(this);
    lines.setOrientation(LinearLayout.VERTICAL);
    lines.setFitsSystemWindows(true);
    setContentView(lines);

    show("Firebase started " + FirebaseApp.getInstance().getOptions().getProjectId());

    int status = GoogleApiAvailability.getInstance().isGooglePlayServicesAvailable(this);
    show("Play services are " + (status == ConnectionResult.SUCCESS ? "present" : "absent"));
    LocationServices.getFusedLocationProviderClient(getApplicationContext())
        .getLastLocation()
        .addOnFailureListener(thrown -> show("Location gave " + thrown.getClass().getSimpleName()));

    enqueue("Prompt", 0);
    enqueue("Delayed", 60);
    loadListedClasses();
  }

  /** Only the large build has the list. */
  private void loadListedClasses() {
    InputStream list = getClassLoader().getResourceAsStream("startup.txt");
    if (list == null) {
      return;
    }
    int loaded = 0;
    for (Scanner names = new Scanner(list); names.hasNext(); ) {
      try {
        Class.forName(names.next(), false, getClassLoader());
        loaded++;
      } catch (ClassNotFoundException | LinkageError optional) {
        // A library may build on another that the app leaves out.
      }
    }
    show("Loaded " + loaded + " classes");
  }

  private void enqueue(String name, int seconds) {
    OneTimeWorkRequest request =
        new OneTimeWorkRequest.Builder(Chore.class)
            .setInitialDelay(seconds, TimeUnit.SECONDS)
            .build();
    WorkManager work = WorkManager.getInstance(this);
    work.enqueue(request);
    work.getWorkInfoByIdLiveData(request.getId())
        .observeForever(
            progress -> show(name + " work " + (progress == null ? "new" : progress.getState())));
  }

  private void show(String text) {
    TextView line = new TextView(this);
    line.setText(text);
    lines.addView(line);
  }

  public static final class Chore extends Worker {
    public Chore(Context context, WorkerParameters parameters) {
      super(context, parameters);
    }

    @Override
    public Result doWork() {
      return Result.success();
    }
  }
}
