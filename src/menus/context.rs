//! Provides [`Context`], which gives each page the state that it reads and the methods that build rows and prompts.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Emphasis, KeyPrompt, Menu, MenuStack, OpenMenu, Page, Panel, Row, stack::Back, typing::Typing,
};
use crate::{
    game::{BoxedEvent, KeyTarget, Redo, Resume, Undo, UndoStack},
    input::{Device, FrontEnd, Intent, KeyLabels},
    records::Records,
    rules::{Action, RuleSet},
    settings::{Automatic, Control, Settings},
    text::{Argument, Language, Phrase},
};

/// By default, the key prompts under the field are dimmed once the player has played this many games. They are hidden
/// after twice as many games.
const GAMES_BEFORE_PROMPTS_FADE: usize = 5;

/// The system parameter that every page-building system takes. In its methods, `key` names a translated string in
/// `assets/text/`.
#[derive(SystemParam)]
pub struct Context<'w, 's> {
    pub settings: Res<'w, Settings>,
    pub records: Res<'w, Records>,
    pub labels: Res<'w, KeyLabels>,
    pub typing: Res<'w, Typing>,
    pub stack: MenuStack<'w, 's>,
    device: Res<'w, Device>,
    front_end: Res<'w, FrontEnd>,
    target: Option<Res<'w, State<KeyTarget>>>,
    undo_stacks: Query<'w, 's, (), With<UndoStack>>,
}

impl Context<'_, '_> {
    pub fn language(&self) -> Language {
        self.front_end.language(&self.settings)
    }

    pub fn device(&self) -> Device {
        *self.device
    }

    pub fn front_end(&self) -> FrontEnd {
        *self.front_end
    }

    pub fn key_target(&self) -> KeyTarget {
        self.target
            .as_ref()
            .map_or(KeyTarget::Menu, |target| *target.get())
    }

    /// Returns the index of the focused row in the top menu.
    pub fn focus(&self) -> usize {
        self.stack.top().map_or(0, |top| top.focus)
    }

    /// Returns the index of the open tab in the top menu.
    pub fn tab(&self) -> usize {
        self.stack.top().map_or(0, |top| top.tab)
    }

    /// Returns a tab bar followed by the panel items of the open tab. Each tab is given as the text key of its name,
    /// and a function that builds its items.
    pub fn tabs(&self, tabs: &[(&str, &dyn Fn() -> Vec<Panel>)]) -> Vec<Panel> {
        let names = tabs.iter().map(|(key, _)| self.text(key)).collect();
        let open = self.tab() % tabs.len();
        let (_, build_items) = tabs[open];
        let mut items = vec![Panel::Tabs(names, open)];
        items.extend(build_items());
        items
    }

    pub fn text(&self, key: &str) -> String {
        self.language().text(self.front_end.reword(key))
    }

    pub fn text_with(&self, key: &str, name: &'static str, value: impl Into<Argument>) -> String {
        self.language()
            .text_with(self.front_end.reword(key), name, value)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        self.language().translate(phrase)
    }

    /// Builds a page that lists rows under a title, which is given as a text key. Any row that is `None` is left out.
    pub fn list(&self, title: &str, rows: impl IntoIterator<Item: Into<Option<Row>>>) -> Page {
        Page::list(
            self.text(title),
            rows.into_iter().filter_map(Into::into).collect(),
        )
    }

    pub fn millis(&self, millis: u32) -> String {
        self.text_with("unit-millis", "count", millis)
    }

    /// Builds a table of stats. Each stat is given as the text key of its name, and its formatted value.
    pub fn stats<'a>(&self, stats: impl IntoIterator<Item = (&'a str, String)>) -> Panel {
        let lines = stats
            .into_iter()
            .map(|(key, value)| (self.text(key), value));
        Panel::Stats(lines.collect())
    }

    pub fn button(&self, key: &str, event: impl Into<BoxedEvent>) -> Row {
        Row::button(self.text(key), event)
    }

    /// Builds a button that opens another menu.
    pub fn link(&self, key: &str, menu: Menu) -> Row {
        self.button(key, OpenMenu(menu))
    }

    /// Returns the row if the game runs in a window, or `None` if it runs in a terminal.
    pub fn window_only(&self, row: Row) -> Option<Row> {
        self.front_end.is_window().then_some(row)
    }

    /// Builds a key prompt for some menu inputs, such as Confirm or Back. The prompt names each input's button on the
    /// player's current device. On a touch screen it names no buttons, because the player taps the prompt itself.
    pub fn prompt(&self, intents: &[Intent], key: &str) -> KeyPrompt {
        let mut button_names = Vec::new();
        if self.device() != Device::Touch {
            let is_keyboard = self.device() != Device::Gamepad;
            for intent in intents {
                if let Some(button) = intent.button(&self.settings.keys, is_keyboard) {
                    button_names.push(self.labels.label(button));
                }
            }
        }
        let mut prompt =
            KeyPrompt::describing_keys(button_names.join(KeyPrompt::KEY_SEPARATOR), self.text(key));
        if let [only] = intents {
            prompt.intent = Some(*only);
        }
        prompt
    }

    /// Builds a key prompt for a game control. The prompt shows whichever button the player has bound to that control.
    pub fn control_prompt(&self, control: Control, key: &str) -> KeyPrompt {
        self.prompt(&[Intent::Bound(control)], key)
    }

    /// Builds a hidden prompt: its key triggers the event, but is not listed in the page's footer.
    pub fn shortcut(&self, intent: Intent, event: impl Into<BoxedEvent>) -> KeyPrompt {
        self.prompt(&[intent], "prompt-select")
            .hidden()
            .triggers(event)
    }

    pub fn back_prompt(&self) -> KeyPrompt {
        self.prompt(&[Intent::Back], "prompt-back").triggers(Back)
    }

    /// Returns the two prompts that resume a paused game. The Back prompt is shown in the footer. The prompt for the
    /// pause key is hidden, because players try that key without being told.
    pub fn resume_prompts(&self) -> [KeyPrompt; 2] {
        [
            self.prompt(&[Intent::Back], "pause-resume")
                .triggers(Resume),
            self.shortcut(Intent::Bound(Control::Pause), Resume),
        ]
    }

    /// Returns the Undo and Redo prompts, or no prompts if the game does not allow undo.
    pub fn undo_prompts(&self) -> Vec<KeyPrompt> {
        if self.undo_stacks.is_empty() {
            return Vec::new();
        }
        vec![
            self.control_prompt(Control::Undo, "control-undo")
                .triggers(Undo),
            self.control_prompt(Control::Redo, "control-redo")
                .triggers(Redo),
        ]
    }

    /// Dims or hides the key prompts under a game, according to the "Key hints" setting and the number of games played.
    pub fn fade_for_experienced_player(
        &self,
        prompts: impl IntoIterator<Item = KeyPrompt>,
    ) -> Vec<KeyPrompt> {
        let setting = self.settings.play.key_row;
        let fades_after =
            |games| setting == Automatic::Auto && self.records.has_played_at_least(games);
        if setting == Automatic::Off || fades_after(2 * GAMES_BEFORE_PROMPTS_FADE) {
            return prompts.into_iter().map(KeyPrompt::hidden).collect();
        }
        let emphasis = if fades_after(GAMES_BEFORE_PROMPTS_FADE) {
            Emphasis::Faint
        } else {
            Emphasis::Plain
        };
        prompts
            .into_iter()
            .map(|prompt| KeyPrompt { emphasis, ..prompt })
            .collect()
    }

    /// Returns prompts that explain the touch gesture of each action that `is_wanted` accepts.
    pub fn gesture_prompts(&self, is_wanted: impl Fn(Action) -> bool) -> Vec<KeyPrompt> {
        let gestures = [
            (Action::Left, "prompt-shift", "guide-drag"),
            (Action::Cw, "prompt-rotate", "guide-tap"),
            (Action::SoftDrop, "control-soft-drop", "guide-drag-down"),
            (Action::HardDrop, "control-hard-drop", "guide-flick"),
            (Action::Hold, "control-hold", "guide-swipe-up"),
        ];
        let wanted = gestures
            .into_iter()
            .filter(|&(action, ..)| is_wanted(action));
        wanted
            .map(|(_, name, gesture)| {
                KeyPrompt::describing_keys(self.text(gesture), self.text(name))
            })
            .collect()
    }

    /// Returns prompts that name the keys of all the piece actions that these rules allow.
    pub fn piece_prompts(&self, rules: &RuleSet) -> Vec<KeyPrompt> {
        self.action_prompts(|action| rules.allows(action))
    }

    /// Returns key prompts for the piece actions, such as Hold. An action is included only if `is_wanted` returns true
    /// for it. Left and Right share one prompt, and so do clockwise and anticlockwise rotation.
    pub fn action_prompts(&self, is_wanted: impl Fn(Action) -> bool) -> Vec<KeyPrompt> {
        let groups: [(&[Action], &str); 6] = [
            (&[Action::Left, Action::Right], "prompt-shift"),
            (&[Action::Ccw, Action::Cw], "prompt-rotate"),
            (&[Action::Rotate180], "control-half"),
            (&[Action::SoftDrop], "control-soft-drop"),
            (&[Action::HardDrop], "control-hard-drop"),
            (&[Action::Hold], "control-hold"),
        ];
        let prompt = |(actions, key): (&[Action], &str)| {
            let intents: Vec<_> = actions
                .iter()
                .map(|&action| Intent::Bound(Control::Piece(action)))
                .collect();
            KeyPrompt {
                intent: None,
                ..self.prompt(&intents, key)
            }
        };
        let allowed = groups
            .into_iter()
            .filter(|(actions, _)| actions.iter().any(|&action| is_wanted(action)));
        allowed
            .map(prompt)
            .filter(|prompt| !prompt.keys.is_empty())
            .collect()
    }
}
