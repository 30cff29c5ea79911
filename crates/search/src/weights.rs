//! The weights and thresholds that were tuned, for the guided search and the judge.

/// How well a move answers a step, from 0 to 1, where no name decides it.
pub mod fit {
    /// An id or a drawable's name, against 1 for a visible label.
    pub const IDENTIFIER: f32 = 0.9;
    pub const NEARBY_TEXT: f32 = 0.7;
    /// A field or toggle is called by the text beside it.
    pub const CAPTION: f32 = 0.95;
    /// The label stands in the step's words, though not as its target.
    pub const IN_STEP_TEXT: f32 = 0.62;
    /// Both confirm, or both open a menu.
    pub const SAME_ROLE: f32 = 0.72;
    /// Both create, delete or cancel, perhaps different things.
    pub const SAME_VERB: f32 = 0.5;
    /// "Add a note", and a plain "Add" on a screen of notes.
    pub const VERB_IN_CONTEXT: f32 = 0.8;
    /// "Select any note", and a row.
    pub const ANY_OF_KIND: f32 = 0.62;
    /// "Open the note", and a row: data has names that no report knows.
    pub const SOME_ROW: f32 = 0.38;
    /// Added for a row that holds what the search typed.
    pub const OWN_ROW: f32 = 0.25;
    /// Another way to the same end, such as the Up arrow for Back.
    pub const OTHER_WAY: f32 = 0.65;
    pub const POOR_WAY: f32 = 0.45;
    /// Factors for a widget of another kind than the step names, and for one in the wrong state.
    pub const WRONG_SHAPE: f32 = 0.8;
    pub const WRONG_STATE: f32 = 0.93;
    /// For a plain button, where the step speaks of a switch.
    pub const NO_SWITCH: f32 = 0.6;
    /// "Delete the note" is not done by "Note".
    pub const LACKS_VERB: f32 = 0.6;
    /// The least for a screen's title to show that a step has been done.
    pub const ARRIVED: f32 = 0.75;
    /// The least at which a step counts as performed.
    pub const MATCHED: f32 = 0.5;
}

/// Following the steps.
pub mod follow {
    /// The fit that a step first holds out for, in the first walk and in later ones.
    pub const DEMANDS: [f32; 3] = [0.7, 0.55, 0.45];
    pub const LEAST_FIT: f32 = 0.35;
    /// A target that is quoted, or is one of the app's strings, has a label much like it.
    pub const LITERAL_DEMAND: f32 = 0.8;
    pub const LEAST_LITERAL_FIT: f32 = 0.55;
    /// A step takes so much less in the dialog that the step before has opened.
    pub const NEARNESS: f32 = 0.12;
    /// How far below the best match ever seen a step may start.
    pub const NEARLY_AS_GOOD: f32 = 0.15;
    /// The factor for a match each time that the next step was not found within so many moves.
    pub const LETDOWN: f32 = 0.88;
    pub const LETDOWN_MOVES: u32 = 4;
    /// The moves spent on seeking a step before it is passed over, likewise.
    pub const PATIENCES: [u32; 3] = [16, 5, 30];
    /// The moves after the last step, as reporters leave the last ones out.
    pub const TAILS: [u32; 3] = [3, 8, 20];
    /// Factors for each move between a step and the one before: with a name, and without.
    pub const NAMED_STEP_DISTANCE: f32 = 0.97;
    pub const UNNAMED_STEP_DISTANCE: f32 = 0.8;
    pub const FARTHEST: u32 = 3;
    /// A match this good is kept whatever follows from it.
    pub const EXACT_FIT: f32 = 0.88;
    /// Added for the fit of the next step on the screen to which a move is known to lead.
    pub const LOOKAHEAD: f32 = 0.25;
    /// The fit at which a later step shows that this one can be passed over.
    pub const OVERTAKING_FIT: f32 = 0.8;
    /// The steps of a walk, on average, that try another match than their best.
    pub const VARIED_STEPS: f32 = 1.2;
    pub const VARIED_DEMAND: f32 = 0.4;
    pub const VARIED_NOISE: f32 = 0.2;
    /// What a match loses by having been used: each time for a varied step, else at most in all.
    pub const VARIED_USE_COST: f32 = 0.3;
    pub const USE_COST: f32 = 0.05;
    /// The chance of either of two readings that nothing decides between.
    pub const EVEN: f32 = 0.5;
    pub const CHANCE_OF_SAME_NAME: f32 = 0.3;
    pub const CHANCE_TO_FINISH_FORM: f32 = 0.75;
    pub const CHANCE_TO_FILL: f32 = 0.75;
    /// Of a hostile value: with a hint in the report, and without.
    pub const HINTED_HOSTILITY: f32 = 0.5;
    pub const HOSTILITY: f32 = 0.2;
    /// Of haste: where the report tells of it, before a system event, and anywhere else.
    pub const TOLD_HASTE: f32 = 0.75;
    pub const LIKELY_HASTE: f32 = 0.35;
    pub const STRAY_HASTE: f32 = 0.12;
    pub const WALK_ACTIONS: usize = 50;
    /// A walk lasts at least so many times as long as its fresh install.
    pub const WALK_PER_INSTALL: usize = 2;
    pub const WALK_ACTIONS_PER_STEP: usize = 8;
}

/// What an untried move is worth when no step calls for it.
pub mod interest {
    pub const TAP: f32 = 1.0;
    pub const OPENER: f32 = 2.2;
    pub const MENU_KEY: f32 = 1.6;
    pub const CONFIRM: f32 = 2.0;
    pub const CREATE: f32 = 1.4;
    pub const SCROLL_ON: f32 = 1.6;
    pub const SETTING: f32 = 0.6;
    pub const RETREAT: f32 = 0.35;
    pub const SELDOM: f32 = 0.1;
    pub const HARDLY_EVER: f32 = 0.02;
    /// A rotation or the like, where the report or its trace points to one.
    pub const CUED: f32 = 1.5;
    /// With no report, every kind of event is worth a try.
    pub const UNCUED: f32 = 0.4;

    /// Gains for a label that the report, its trace or the step being sought has in it.
    pub const MENTION_GAIN: f32 = 5.0;
    pub const TRACE_GAIN: f32 = 5.0;
    pub const SOUGHT_GAIN: f32 = 10.0;
    /// For a menu or drawer that has never been opened, while a step is sought.
    pub const UNOPENED_GAIN: f32 = 3.0;
    /// For a move that the APK's menus and preferences show to be on the way.
    pub const LEAD_GAIN: f32 = 8.0;
    /// The shares of it for opening some menu, and for going through the settings.
    pub const LEAD_TO_MENU: f32 = 0.25;
    pub const LEAD_TO_SETTINGS: f32 = 0.8;
    /// Factors for a move in an activity that the trace names, or of the kind that it names.
    pub const TRACED_ACTIVITY: f32 = 2.0;
    pub const CUED_KIND: f32 = 2.5;

    /// What each try costs: of the move itself, and of one of its kin.
    pub const TRY_COST: f32 = 1.5;
    pub const KIN_TRY_COST: f32 = 0.25;
    /// Factors for a move tried on this very screen, tried in this walk, or found to be vain.
    pub const TRIED_HERE: f32 = 0.6;
    pub const TRIED_IN_WALK: f32 = 0.3;
    pub const DUD: f32 = 0.2;
    /// Factors for each move on the way there, and for each move from the last step's screen.
    pub const DISTANCE: f32 = 0.82;
    pub const STRAYING: f32 = 0.75;
    pub const NOISE: f32 = 0.6;
}

/// Whether a flow is explained by a report's words.
pub mod judge {
    /// The least likeness of a label to the step after which the crash is said to come.
    pub const TRIGGER: f32 = 0.6;
    pub const SURE_TRIGGER: f32 = 0.75;
    /// Above what a synonym scores.
    pub const VERY_WORDS: f32 = 0.93;
    /// The least share of a label's words that the report must have, to speak of it.
    pub const MENTION: f32 = 0.5;
    /// The least share of the words of some step's target that the flow's screens must show.
    pub const TOPIC: f32 = 0.5;
    /// Or else the least likeness of some label to that target.
    pub const ON_TOPIC: f32 = 0.67;
    /// The share of the steps that the flow must hold when its last action alone says little.
    pub const COVERAGE: f32 = 0.6;
    /// The most actions that may follow the told one, such as "OK" and "Allow".
    pub const MOST_UNTOLD_ENDINGS: usize = 3;
    /// The actions spent on seeking a better failure when one that only agrees in words is in hand.
    pub const THIRD_THOUGHTS: usize = 700;
    /// The actions spent on seeking a surer failure when a likely one is in hand.
    pub const SECOND_THOUGHTS: usize = 250;
}

/// What each sign adds to the logarithm of the odds that a failure is the reported one. The weights
/// are rounded from a logistic fit; `docs/search.md` says to what.
pub mod agreement {
    pub const PRIOR: f32 = -4.5;
    /// The likeness of some phrase to a label at which naming begins, and at which it is plain.
    pub const UNNAMED: f32 = 0.4;
    pub const PLAINLY_NAMED: f32 = 0.9;

    pub const LAST_STEP: f32 = 1.5;
    pub const EARLY_STEP: f32 = -1.0;
    pub const TRIGGER: f32 = 3.0;
    pub const VERBATIM: f32 = 0.7;
    pub const AT_CLAIM: f32 = 1.5;
    pub const COMMON_LABEL: f32 = -1.2;
    pub const BETTER_SIBLING: f32 = -1.0;
    pub const EVENT: f32 = 2.0;
    pub const EVENT_PLACE: f32 = 2.5;

    /// For each action on the way, up to so many.
    pub const TOLD_WAY: f32 = 1.0;
    pub const MOST_TOLD: f32 = 2.0;
    pub const UNTOLD_WAY: f32 = -1.0;
    pub const MOST_UNTOLD: f32 = 3.0;
    pub const EVENT_ON_WAY: f32 = 0.5;

    pub const WORDS_SHOWN: f32 = 2.0;
    pub const WORDS_IN_CODE: f32 = 0.3;
    pub const MISSING_APP: f32 = 0.3;
    pub const NO_MISSING_APP: f32 = -1.5;
    pub const SKIPPED_EVENT: f32 = -0.5;
    pub const STEPS_UNDONE: f32 = -2.0;

    /// Below this, a flow that only just follows the steps does not fit.
    pub const FLOOR: f32 = 0.0;
    /// From this on, a flow fits that does not follow the steps.
    pub const ENOUGH: f32 = 0.5;
}
