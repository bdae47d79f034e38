//! A chart: its labels are text, and its plot is one image.

use bevy::{color::Mix, prelude::*};

use super::{Pen, scroll::Swipe};
use crate::{
    input::Routed,
    menus::{Chart, ChartStyle, ClickPanel, Layout, Panel},
    rules::Medal,
    view::{
        camera::Screen,
        theme::{Theme, font_size, medal_color, space},
        widgets::{image_from_pixels, spread_row},
    },
};

const LABEL: f32 = font_size::SMALL - 2.0;
/// Room around the plot for a dot or a label that is on its edge.
const MARGIN: f32 = 8.0;

pub(super) fn spawn(entry: &mut ChildSpawnerCommands, chart: &Chart, width: f32, pen: &mut Pen) {
    let (theme, plan) = (&pen.theme, pen.plan());
    let is_alone = pen.shown.page.boards().is_empty()
        && pen
            .shown
            .page
            .panel
            .iter()
            .filter(|item| matches!(item, Panel::Chart(_)))
            .count()
            == 1;
    let axis = chart
        .ticks
        .iter()
        .map(|(_, label)| label.len())
        .max()
        .unwrap_or(0) as f32
        * LABEL
        * 0.56
        + space::TINY;
    let height = plan.body.y
        * if is_alone && !plan.is_narrow && plan.layout != Layout::Game {
            0.38
        } else {
            0.2
        };
    let size = Vec2::new(width - axis, height.max(80.0))
        .floor()
        .max(Vec2::splat(4.0 * MARGIN));
    let image = pen
        .tiles
        .images
        .add(Plot::new(size, pen.screen.ui_scale * pen.screen.density, theme).paint(chart, theme));
    let label = |words: &str| {
        (
            theme.regular_text(words, LABEL, theme.muted),
            TextLayout::no_wrap(),
        )
    };
    let indented = |node| Node {
        margin: UiRect::left(px(axis)),
        ..node
    };
    entry.spawn(theme.bold_text(&chart.title, font_size::SMALL, theme.text));
    let mut plot = entry.spawn((
        indented(default()),
        children![(
            ImageNode::new(image),
            Node {
                width: px(size.x),
                height: px(size.y),
                ..default()
            }
        )],
    ));
    if let Some(on_pick) = chart.on_pick.clone().filter(|_| !chart.values.is_empty()) {
        let count = chart.values.len();
        let pick = move |click: On<Pointer<Release>>,
                         (swipe, screen): (Res<Swipe>, Res<Screen>),
                         places: Query<&UiGlobalTransform>,
                         mut commands: Commands| {
            if let Some(place) = places.get(click.entity).ok().filter(|_| swipe.is_a_tap()) {
                let from_centre =
                    click.pointer_location.position.x - place.translation.x / screen.density;
                let share = 0.5 + from_centre / screen.ui_scale / (size.x - 2.0 * MARGIN);
                let index = ((share * count as f32) as usize).min(count - 1);
                commands.trigger(Routed::new(ClickPanel(on_pick.0(index))));
            }
        };
        plot.insert(Pickable::default()).observe(pick);
    }
    for (height, words) in &chart.ticks {
        let bottom = px(MARGIN + height * (size.y - 2.0 * MARGIN) - LABEL * 0.6);
        plot.with_child((
            Node {
                position_type: PositionType::Absolute,
                right: percent(100),
                bottom,
                ..default()
            },
            label(words),
        ));
    }
    let [first, last] = &chart.ends;
    entry.spawn((
        indented(Node {
            flex_wrap: FlexWrap::Wrap,
            ..spread_row(space::SMALL)
        }),
        children![label(first), label(if last == first { "" } else { last })],
    ));
}

/// The physical pixels of a plot. What is drawn is opaque, so that its soft edges blend as they look.
struct Plot {
    size: UVec2,
    pixels: Vec<Srgba>,
    scale: f32,
}

impl Plot {
    fn new(size: Vec2, scale: f32, theme: &Theme) -> Self {
        let size = (size * scale).round().as_uvec2();
        Self {
            size,
            scale,
            pixels: vec![theme.surface.to_srgba().with_alpha(0.0); size.element_product() as usize],
        }
    }

    /// Where a share of the width and of the height is.
    fn at(&self, across: f32, up: f32) -> Vec2 {
        let margin = MARGIN * self.scale;
        Vec2::new(across, 1.0 - up) * (self.size.as_vec2() - 2.0 * margin) + margin
    }

    /// Covers each pixel near an area by how far it is inside a shape.
    fn fill(&mut self, area: Rect, color: Color, depth_at: impl Fn(Vec2) -> f32) {
        let (from, to) = (
            (area.min - 1.0).as_uvec2(),
            (area.max + 2.0).as_uvec2().min(self.size),
        );
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let cover = (depth_at(UVec2::new(x, y).as_vec2() + 0.5) + 0.5).clamp(0.0, 1.0);
            let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
            *pixel = pixel
                .mix(&color.to_srgba(), cover)
                .with_alpha(pixel.alpha.max(cover.ceil()));
        }
    }

    /// A line with round ends, or a dot.
    fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, color: Color) {
        let (radius, line) = (radius * self.scale, to - from);
        let nearest = |point: Vec2| {
            from + line
                * ((point - from).dot(line) / line.length_squared().max(1.0)).clamp(0.0, 1.0)
        };
        self.fill(
            Rect::from_corners(from, to).inflate(radius),
            color,
            |point| radius - point.distance(nearest(point)),
        );
    }

    fn paint(mut self, chart: &Chart, theme: &Theme) -> Image {
        for &(height, _) in &chart.ticks {
            self.stroke(
                self.at(0.0, height),
                self.at(1.0, height),
                0.5,
                theme.raised.mix(&theme.line, 0.4),
            );
        }
        let count = chart.values.len() as f32;
        let points = |values: &[f32]| {
            Vec::from_iter(
                (0_u16..)
                    .zip(values)
                    .map(|(index, &height)| self.at((f32::from(index) + 0.5) / count, height)),
            )
        };
        let (values, trend, floor) = (
            points(&chart.values),
            points(&chart.trend),
            self.at(1.0, 0.0),
        );
        for pair in trend.windows(2) {
            let corner = Vec2::new(pair[1].x, pair[0].y);
            self.stroke(pair[0], corner, 1.0, medal_color(Medal::Gold));
            self.stroke(corner, pair[1], 1.0, medal_color(Medal::Gold));
        }
        for (index, &point) in values.iter().enumerate() {
            let is_marked = chart.highlight == Some(index);
            let color = match chart.warnings.contains(&index) {
                _ if is_marked => theme.text,
                true => theme.warning,
                false => theme.accent,
            };
            match chart.style {
                ChartStyle::Dots => {
                    self.stroke(point, point, if is_marked { 6.0 } else { 3.2 }, color)
                }
                ChartStyle::Line => self.stroke(
                    values[index.saturating_sub(1)],
                    point,
                    if values.len() > 1 { 1.2 } else { 3.2 },
                    color,
                ),
                ChartStyle::Bars => {
                    let half = (floor.x / count * 0.38).min(12.0 * self.scale);
                    let bar = Rect::new(
                        point.x - half,
                        point.y - self.scale,
                        point.x + half,
                        floor.y,
                    );
                    self.fill(bar, color, |point| {
                        (bar.half_size() - (point - bar.center()).abs()).min_element()
                    });
                }
            }
        }
        image_from_pixels(
            self.size,
            self.pixels.into_iter().map(Srgba::to_u8_array).collect(),
        )
    }
}
