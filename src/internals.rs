//! The items that this package's own tests, benchmarks and development tools need.
//!
//! They are not part of the public API, and may change in any version. Each item is listed by name, because the
//! compiler cannot warn that an exported item is unused.

pub use crate::app::add_game;
pub use crate::coach::{
    Attempt, BeginPractice, CoachEffort, Decision, DefeatCause, Effort, FinesseError,
    FinesseTarget, FinesseTrainer, Fumen, FumenError, FumenPage, Grade, Habit, Habits, Hint, Judge,
    Loss, Merit, MoveVerdict, OVERVIEW_MENU, OpenFumen, OpenOverview, OverviewProgress,
    POSITION_MENU, POSITIONS_MENU, Paint, PerfectClearQuestion, Positions, Practice, REVIEW_MENU,
    Reason, Review, Reviewing, StoredTraining, Training, Variation, open_review,
};
pub use crate::game::{
    Confirm, Countdown, FrameSet, GameState, Ghost, KeyTarget, LastGame, Leave, Live, Match,
    NextRound, OnScreen, Phase, Play, PlayMode, PlaySet, Preparing, Recording, Seek, Side,
    StartGame, TakeOver, Tryout, Viewer, Watch,
};
pub use crate::hud::{
    CallOut, Cell, FieldOverlay, Picture, back_to_back_count, detail_for, headline,
};
pub use crate::input::{
    CopyText, Device, FrontEnd, HasFocus, InputTimes, Intent, KeyLabels, PasteText, Pasted,
    QueueCommand, ShowDebug, TouchZones,
};
pub use crate::launch::{Launch, PlayRequest};
pub use crate::learn::{
    BeginLesson, BeginOpener, Blueprint, Challenge, Ending, Guide, InLesson, InOpener,
    InPerfectClear, InPuzzle, LEARN_MENU, Learning, Lesson, Miss, Objective, OpenPuzzleLink,
    Opener, PUZZLES_MENU, Puzzle, PuzzlePack, PuzzleTheme, SOLUTIONS_MENU, Task, inputs_for,
};
pub use crate::menus::{
    Back, Chip, ClickPrompt, ClickRow, Close, CurrentPage, Diagram, Emphasis, KeyPrompt, Layout,
    Look, Menu, MenuColumns, Panel, PanelOverflows, Row, RowKind, TextField,
};
pub use crate::notices::Notices;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use crate::online::HostAt;
pub use crate::online::{
    Accounts, AnswerReceived, Connection, ConnectionClosed, FollowLink, IDENTITY_MENU, InRoom,
    LEADERBOARD_MENU, LINK_MENU, MATCH_MENU, ONLINE_MENU, PROFILE_MENU, QUICK_MATCH_MENU,
    ROOM_MENU, ReplayReceived, RunOutcome, SEAT_MENU, SEATS_MENU, SendRequest, ServerAnswer,
    Socket, SocketEvent, SocketOpener, StartRun,
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::players::autoplay;
pub use crate::players::{
    BOT_HANDLING, BotPlayer, BotTiming, LocalPlayer, Remote, Running, SharedClock, Speed, TapsOnly,
};
pub use crate::records::{GameRecord, GameStore, HighScoreTable, Records, SaveSlot, SavedGames};
pub use crate::replay::{
    GameReport, Lineup, MAX_BYTES, Metadata, PlayerReport, Replay, Timeline, Unranked, import,
};
pub use crate::rules::{
    Action, Attacks, Block, Chain, Clear, Field, GameConfig, GarbageQueue, Goal, Gravity, Handicap,
    Handling, IncomingAttack, Kicks, LastMove, Leveling, MAX_SEED, Measure, Medal, Mode, Outcome,
    Piece, PieceGenerator, Placement, Preset, Randomizer, Relay, Revision, Rng, RngPurpose,
    Rotation, RuleSet, Shapes, Spin, SpinRule, VersusRules, finesse,
};
pub use crate::screens::{
    COLORS_MENU, CUSTOM_MENU, DATA_MENU, DEVICES_MENU, DISPLAY_MENU, GAMEPAD_MENU, GAMEPLAY_MENU,
    HANDLING_MENU, JOIN_MENU, KEYBOARD_MENU, LADDER_MENU, LOOK_MENU, MODE_MENU, MODES_MENU,
    OPENED_FILES_MENU, PLAYER_MENUS, RECORDS_MENU, TWO_BOTS_MENU, TWO_PEOPLE_MENU, demo,
};
pub use crate::settings::{
    Bindings, Button, Control, Detail, Direction, LanguageChoice, Settings, Skin, TouchStyle,
};
pub use crate::sim::{
    ActivePiece, Board, Clock, GameRef, Garbage, HeldKeys, Hold, ImportedEvent, Input, InputEvent,
    InputLog, LastLock, LateInput, LevelRose, LockHistory, LockSample, PieceLocked, PlayUntil,
    PlayerOutcome, Players, Queue, Score, Seat, SeatSetup, Setup, Simulation, Snapshot, Start,
    Stats,
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::storage::DiskStore;
pub use crate::storage::{ExportFile, Files, OpenFile, Storage, Store, StoreError, Stored};
pub use crate::text::{Language, Phrase, shortened, width};
#[cfg(feature = "window")]
pub use crate::view::{DrawList, EnginePlugins, Painter, Stage, plugin as view};

pub mod bot {
    pub use crate::bot::{
        Aim, Bag, BeamSearch, Bitboard, BoardFeatures, BotPosition, DealPerfectClear, Fall,
        Feature, Generator, InstructionSet, Job, MoveLimits, PathStep, PieceMove, SearchRequest,
        Skill, TurnPlayer, path, perft, placements, play_turn,
    };
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::bot::{arena, tbp};
}

pub mod protocol {
    pub use crate::protocol::{
        AccountReply, AccountRequest, ConnectionReply, ConnectionRequest, Greeting, Hello,
        Leaderboard, Link, LogChunk, MAX_MESSAGE_BYTES, MatchProgress, MatchView, MatchmakingReply,
        MatchmakingRequest, OnlinePlayer, OutReason, Placing, Profile, Rating, RecordsReply,
        RecordsRequest, Refusal, Reply, Request, RoomName, RoomOptions, RoomReply, RoomRequest,
        RoomView, RoundEnd, RoundPlan, RoundReply, RoundRequest, RoundView, RunEnd, RunRequest,
        SeatOptions, SeatState, ServerClock, Standings, board_checksum, random_code, to_json,
    };
}

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub mod server {
    pub use crate::server::{
        Claim, ClaimOutcome, ClientSender, Database, EncodedReply, GameServer, HEARTBEAT,
        IfMissing, MemberMessage, Membership, Metrics, Record, Referee, Removal, Room,
        RoomServices, Run, ServerConfig, Visitor, WriteOutcome,
    };
}

pub mod solver {
    pub use crate::solver::{
        DrawnShape, HoldSlot, ParallelSearch, Pattern, PatternError, PiecesLeft, Problem,
        QueueCounter, SolutionFinder,
    };
}

#[cfg(feature = "window")]
pub mod synth {
    pub use crate::synth::{Effect, Rendering, Tune};
}

#[cfg(not(target_arch = "wasm32"))]
pub mod terminal {
    pub use crate::terminal::{Abilities, ColorSupport, draw, run};
}
