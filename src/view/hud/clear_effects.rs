//! Shows the clear effects on and around a field: the banner for a perfect clear or a knockout, the
//! number of lines that an attack sends, and the back-to-back counter.

use bevy::prelude::*;

use super::{Hud, SeatContext, UpdateHud};
use crate::{
    game::{ShownGame, Side},
    hud::{CallOut, back_to_back_count, field_banner},
    menus::CurrentPage,
    rules::Medal,
    settings::Detail,
    sim::{PieceLocked, PlayerOutcome, Setup, Stats},
    view::{
        camera::Screen,
        effects::Lifespan,
        stage::Stage,
        theme::{Theme, medal_color},
        widgets::{centred, set_text, visible_if},
    },
};

const GOLD: Color = medal_color(Medal::Gold);
const ATTACK_NUMBER_SECONDS: f32 = 0.9;
/// An attack of at least this many lines has its number drawn in a larger font.
const LARGE_ATTACK: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            update_banners,
            update_back_to_back_counters,
            (spawn_attack_numbers, animate_attack_numbers).chain(),
        )
            .in_set(UpdateHud),
    );
}

/// Marks the text of the banner that announces a perfect clear or a knockout across a field.
#[derive(Component)]
struct FieldBannerText {
    side: usize,
}

#[derive(Component)]
struct BackToBackCounter {
    side: usize,
}

/// Marks a text such as "+4", which shows how many garbage lines a clear sent.
#[derive(Component)]
struct AttackNumber;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    spawn_banner(hud, cx);
    if !cx.layout.back_to_back.is_empty() {
        spawn_back_to_back_counter(hud, cx);
    }
}

/// Spawns the banner that announces a perfect clear or a knockout. The banner starts hidden, spans the field's width,
/// and is a little above the field's centre.
fn spawn_banner(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let field = cx.layout.field;
    let text_height = field.width() / 9.0;
    let centre = field.center() - Vec2::Y * field.height() * 0.2;
    let banner_height = (text_height * 2.2).max(20.0);
    let area = Rect::from_center_size(centre, Vec2::new(field.width(), banner_height));
    let node = Node {
        border: UiRect::vertical(px(2)),
        ..centred()
    };
    let text = (
        FieldBannerText { side: cx.side },
        cx.theme
            .bold_text("", cx.screen.font_size(text_height.max(9.0)), GOLD),
        TextLayout::no_wrap(),
    );
    hud.spawn((
        cx.screen.place(area, node),
        BackgroundColor(cx.theme.background),
        BorderColor::all(GOLD),
        Visibility::Hidden,
        children![text],
    ));
}

fn spawn_back_to_back_counter(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let node = Node {
        justify_content: JustifyContent::End,
        ..centred()
    };
    let size = cx.screen.font_size(cx.layout.small_text_height * 1.3);
    let text = (
        BackToBackCounter { side: cx.side },
        cx.theme.bold_text("", size, GOLD),
        TextLayout::no_wrap(),
    );
    hud.spawn((
        cx.screen.place(cx.layout.back_to_back, node),
        children![text],
    ));
}

fn update_banners(
    theme: Res<Theme>,
    current: Res<CurrentPage>,
    setup: ShownGame<Setup>,
    players: Query<(&Side, &PlayerOutcome, Option<&CallOut>)>,
    mut texts: Query<(&FieldBannerText, &mut Text, &ChildOf)>,
    mut banners: Query<&mut Visibility>,
) -> Result {
    for (side, standing, call_out) in &players {
        // A page's title is also drawn as a banner over the game. The field's banner is hidden
        // while there is a title, so that the two never overlap.
        let key = if current.page.title.is_empty() {
            field_banner(&setup, standing, call_out)
        } else {
            None
        };
        let message = key.map(|key| theme.language.text(key)).unwrap_or_default();
        for (banner, mut text, child_of) in &mut texts {
            if banner.side == side.0 {
                set_text(&mut text, &message);
                let mut visibility = banners.get_mut(child_of.parent())?;
                visibility.set_if_neq(visible_if(key.is_some()));
            }
        }
    }
    Ok(())
}

fn update_back_to_back_counters(
    theme: Res<Theme>,
    players: Query<(&Side, Ref<Stats>)>,
    mut counters: Query<(Ref<BackToBackCounter>, &mut Text)>,
) {
    for (side, stats) in &players {
        for (counter, mut text) in &mut counters {
            let is_stale = counter.is_added() || stats.is_changed();
            if counter.side == side.0 && is_stale {
                let count =
                    back_to_back_count(&stats).map(|phrase| theme.language.translate(&phrase));
                set_text(&mut text, &count.unwrap_or_default());
            }
        }
    }
}

/// Shows how many lines each attack sends, just above the piece that caused the attack.
fn spawn_attack_numbers(
    mut commands: Commands,
    stage: Res<Stage>,
    theme: Res<Theme>,
    screen: Res<Screen>,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    sides: Query<&Side>,
    hud: Single<Entity, With<Hud>>,
) {
    // In a solo game an attack has no target, so it is only a statistic. Its size is then shown only if the player's
    // detail setting includes the extra stats.
    let shows_attacks = stage.seats.len() > 1 || theme.detail >= Detail::More;
    for PieceLocked { player, lock } in locks.read() {
        if !shows_attacks || lock.attack == 0 {
            continue;
        }
        let Some(layout) = sides
            .get(*player)
            .ok()
            .and_then(|side| stage.seats.get(side.0))
        else {
            continue;
        };
        // The number that shows the attack's size is centred about two cells or more from the walls, so that all of it
        // is inside the field.
        let allowed = layout.field.inflate(-layout.cell * 1.9);
        let above_piece = layout.cell_area(lock.placement.x, lock.placement.y + 2);
        let centre = above_piece.center().clamp(allowed.min, allowed.max);
        let area = Rect::from_center_size(centre, Vec2::splat(layout.cell * 3.0));

        let height_in_cells = if lock.attack < LARGE_ATTACK { 1.0 } else { 1.5 };
        let size = screen.font_size(layout.cell * height_in_cells);
        let lifespan = Lifespan::new(&time, ATTACK_NUMBER_SECONDS);
        let text = (
            AttackNumber,
            lifespan,
            theme.bold_text(format!("+{}", lock.attack), size, theme.text),
            TextLayout::no_wrap(),
        );
        commands.entity(*hud).with_child((
            lifespan,
            screen.place(area, centred()),
            children![text],
        ));
    }
}

/// Floats each attack number upwards, and fades it out in the last third of its lifespan.
fn animate_attack_numbers(
    theme: Res<Theme>,
    time: Res<Time>,
    mut numbers: Query<(&Lifespan, &mut TextColor, &mut UiTransform), With<AttackNumber>>,
) {
    for (lifespan, mut color, mut transform) in &mut numbers {
        let progress = lifespan.progress(&time);
        color.0.set_alpha(((1.0 - progress) * 3.0).min(1.0));
        let offset = if theme.allows_motion {
            -60.0 * progress
        } else {
            0.0
        };
        transform.translation.y = percent(offset);
    }
}
