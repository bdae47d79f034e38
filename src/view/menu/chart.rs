//! Draws a chart. Its labels are UI text, and its bars, lines and dots are painted into one image.

use bevy::{color::Mix, prelude::*};

use super::{DrawContext, scroll::DragDistance};
use crate::{
    input::QueueCommand,
    menus::{Chart, ChartStyle, ClickPanel, Layout, OnPick, Panel},
    rules::Medal,
    view::{
        camera::Screen,
        theme::{Theme, font_size, medal_color, space},
        widgets::{image_from_pixels, spread_row},
    },
};

const LABEL_SIZE: f32 = font_size::TINY;
/// The approximate width of one character in an axis label, as a fraction of the font size.
const LABEL_LETTER_WIDTH: f32 = 0.56;
/// The empty border inside the plot's image, in UI pixels. It leaves room for dots and labels at the ends of the axes.
const MARGIN: f32 = 8.0;
const MIN_PLOT_HEIGHT: f32 = 80.0;
const GRID_LINE_RADIUS: f32 = 0.5;
const TREND_LINE_RADIUS: f32 = 1.0;
const LINE_RADIUS: f32 = 1.2;
const DOT_RADIUS: f32 = 3.2;
const HIGHLIGHTED_DOT_RADIUS: f32 = 6.0;
/// Half of a bar's width, as a fraction of the distance between two bars.
const BAR_HALF_WIDTH: f32 = 0.38;
/// The upper limit for half of a bar's width, in UI pixels.
const MAX_BAR_HALF_WIDTH: f32 = 12.0;

/// Returns the height of a chart's plot area in UI pixels. The plot is taller on a wide menu page that has no other
/// chart and no board.
fn plot_height(draw: &DrawContext) -> f32 {
    let plan = draw.plan();
    let page = &draw.current.page;
    let chart_count = page
        .panel
        .iter()
        .filter(|item| matches!(item, Panel::Chart(_)))
        .count();
    let is_alone = chart_count == 1 && page.boards().is_empty();
    let fraction_of_body = if is_alone && !plan.is_narrow && plan.layout != Layout::Game {
        0.38
    } else {
        0.2
    };
    (plan.body.y * fraction_of_body).max(MIN_PLOT_HEIGHT)
}

pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    chart: &Chart,
    width: f32,
    draw: &mut DrawContext,
) {
    let theme = &draw.theme;
    let longest_label = chart
        .ticks
        .iter()
        .map(|(_, label)| label.len())
        .max()
        .unwrap_or(0);
    let axis_width = longest_label as f32 * LABEL_SIZE * LABEL_LETTER_WIDTH + space::TINY;
    let size = Vec2::new(width - axis_width, plot_height(draw))
        .floor()
        .max(Vec2::splat(4.0 * MARGIN));
    let canvas = PlotCanvas::new(size, draw.screen.ui_scale * draw.screen.density, theme);
    let image = draw.tiles.images.add(canvas.paint(chart, theme));
    let label = |words: &str| {
        (
            theme.regular_text(words, LABEL_SIZE, theme.muted),
            TextLayout::no_wrap(),
        )
    };
    let indented = |node| Node {
        margin: UiRect::left(px(axis_width)),
        ..node
    };
    parent.spawn(theme.bold_text(&chart.title, font_size::SMALL, theme.text));
    let mut plot = parent.spawn((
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
    if let Some(on_pick) = &chart.on_pick
        && !chart.values.is_empty()
    {
        make_clickable(&mut plot, size.x, chart.values.len(), on_pick.clone());
    }
    for (height, words) in &chart.ticks {
        // Each label is lowered by half its line height, which centres it on its grid line.
        let bottom = px(MARGIN + height * (size.y - 2.0 * MARGIN) - LABEL_SIZE * 0.6);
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
    parent.spawn((
        indented(Node {
            flex_wrap: FlexWrap::Wrap,
            ..spread_row(space::SMALL)
        }),
        children![label(first), label(if last == first { "" } else { last })],
    ));
}

/// Makes a click on a plot pick the value that is drawn at the pointer's horizontal position.
fn make_clickable(plot: &mut EntityCommands, plot_width: f32, value_count: usize, on_pick: OnPick) {
    let pick = move |click: On<Pointer<Release>>,
                     dragged: Res<DragDistance>,
                     screen: Res<Screen>,
                     transforms: Query<&UiGlobalTransform>,
                     mut commands: Commands| {
        if dragged.is_tap()
            && let Ok(transform) = transforms.get(click.entity)
        {
            let from_centre =
                click.pointer_location.position.x - transform.translation.x / screen.density;
            let fraction = 0.5 + from_centre / screen.ui_scale / (plot_width - 2.0 * MARGIN);
            let index = ((fraction * value_count as f32) as usize).min(value_count - 1);
            commands.trigger(QueueCommand::new(ClickPanel(on_pick.0(index))));
        }
    };
    plot.insert(Pickable::default()).observe(pick);
}

/// The image of a plot while it is being painted. Positions in it are physical pixels from the top left.
///
/// Smooth edges are made by mixing a shape's colour with the panel's colour, and not by transparency. The GPU blends in
/// linear colour, which would make half-transparent edges look too bright.
struct PlotCanvas {
    size: UVec2,
    pixels: Vec<Srgba>,
    /// The number of physical pixels per UI pixel.
    scale: f32,
}

impl PlotCanvas {
    fn new(size: Vec2, scale: f32, theme: &Theme) -> Self {
        let size = (size * scale).round().as_uvec2();
        Self {
            size,
            scale,
            pixels: vec![theme.surface.to_srgba().with_alpha(0.0); size.element_product() as usize],
        }
    }

    /// Converts a point of the plot to pixels. Both fractions run from 0 to 1, from the bottom left corner.
    fn position(&self, across: f32, up: f32) -> Vec2 {
        let margin = MARGIN * self.scale;
        Vec2::new(across, 1.0 - up) * (self.size.as_vec2() - 2.0 * margin) + margin
    }

    /// Converts the heights of a chart's values to pixel positions. The plot is divided into `slot_count` equal
    /// columns, and each value is centred in its own column, starting from the left.
    fn positions(&self, heights: &[f32], slot_count: usize) -> Vec<Vec2> {
        let position = |(index, &height): (usize, &f32)| {
            self.position((index as f32 + 0.5) / slot_count as f32, height)
        };
        heights.iter().enumerate().map(position).collect()
    }

    /// Fills a shape that lies within `bounds`, with smooth edges. `depth_at` returns a point's distance from the
    /// shape's edge in pixels. The distance is positive inside the shape and negative outside.
    fn fill(&mut self, bounds: Rect, color: Color, depth_at: impl Fn(Vec2) -> f32) {
        let from = (bounds.min - 1.0).as_uvec2();
        let to = (bounds.max + 2.0).as_uvec2().min(self.size);
        for y in from.y..to.y {
            for x in from.x..to.x {
                let pixel_centre = UVec2::new(x, y).as_vec2() + 0.5;
                let coverage = (depth_at(pixel_centre) + 0.5).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                let alpha = pixel.alpha.max(coverage.ceil());
                *pixel = pixel.mix(&color.to_srgba(), coverage).with_alpha(alpha);
            }
        }
    }

    /// Draws a line with round ends, which is a dot if both ends are the same point. `radius` is half of the line's
    /// thickness, in UI pixels.
    fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, color: Color) {
        let radius = radius * self.scale;
        let line = to - from;
        let depth_at = |point: Vec2| {
            let fraction_along = (point - from).dot(line) / line.length_squared().max(1.0);
            let nearest_on_line = from + line * fraction_along.clamp(0.0, 1.0);
            radius - point.distance(nearest_on_line)
        };
        self.fill(
            Rect::from_corners(from, to).inflate(radius),
            color,
            depth_at,
        );
    }

    /// Draws a bar from the bottom of the plot up to `top`.
    fn bar(&mut self, top: Vec2, bar_count: usize, color: Color) {
        let bottom_right = self.position(1.0, 0.0);
        let spacing = bottom_right.x / bar_count as f32;
        let half_width = (spacing * BAR_HALF_WIDTH).min(MAX_BAR_HALF_WIDTH * self.scale);
        // Every bar is one UI pixel taller than its value, so that a value of 0 is still visible.
        let bar = Rect::new(
            top.x - half_width,
            top.y - self.scale,
            top.x + half_width,
            bottom_right.y,
        );
        self.fill(bar, color, |point| {
            (bar.half_size() - (point - bar.center()).abs()).min_element()
        });
    }

    fn paint(mut self, chart: &Chart, theme: &Theme) -> Image {
        let grid_color = theme.raised.mix(&theme.line, 0.4);
        for &(height, _) in &chart.ticks {
            self.stroke(
                self.position(0.0, height),
                self.position(1.0, height),
                GRID_LINE_RADIUS,
                grid_color,
            );
        }

        // The trend line is drawn like a staircase. It stays horizontal until the next point, and then goes straight up
        // or down.
        let count = chart.values.len();
        let trend_color = medal_color(Medal::Gold);
        for pair in self.positions(&chart.trend, count).windows(2) {
            let corner = Vec2::new(pair[1].x, pair[0].y);
            self.stroke(pair[0], corner, TREND_LINE_RADIUS, trend_color);
            self.stroke(corner, pair[1], TREND_LINE_RADIUS, trend_color);
        }

        let points = self.positions(&chart.values, count);
        for (index, &point) in points.iter().enumerate() {
            let is_highlighted = chart.highlight == Some(index);
            let color = if is_highlighted {
                theme.text
            } else if chart.warnings.contains(&index) {
                theme.warning
            } else {
                theme.accent
            };
            match chart.style {
                ChartStyle::Dots if is_highlighted => {
                    self.stroke(point, point, HIGHLIGHTED_DOT_RADIUS, color);
                }
                ChartStyle::Line if count > 1 => {
                    self.stroke(points[index.saturating_sub(1)], point, LINE_RADIUS, color);
                }
                ChartStyle::Dots | ChartStyle::Line => self.stroke(point, point, DOT_RADIUS, color),
                ChartStyle::Bars => self.bar(point, count, color),
            }
        }
        image_from_pixels(
            self.size,
            self.pixels.into_iter().map(Srgba::to_u8_array).collect(),
        )
    }
}
