// Draws the quads that `quads.rs` lists. Lengths are in physical pixels, and y increases downwards.

struct Quad {
    // The directions of the quad's own x axis and y axis on the screen, which scale and rotate it.
    @location(0) axes: vec4<f32>,
    @location(1) centre: vec2<f32>,
    @location(2) size: vec2<f32>,
    @location(3) color: vec4<f32>,
    // These two areas are each a top left corner and then a bottom right corner.
    @location(4) image_area: vec4<f32>,
    @location(5) clip: vec4<f32>,
    // The widths of the left, top, right and bottom sides.
    @location(6) border_widths: vec4<f32>,
    @location(7) radius: f32,
    @location(8) shape: u32,
    // Which of the eight images the quad shows. Any other number means none.
    @location(9) image_slot: u32,
    // Whether the image's pixels are blended with their neighbours.
    @location(10) is_smooth: u32,
}

const SHAPE_WHOLE = 0u;
const SHAPE_INSIDE_BORDER = 1u;

// One pixel of a quad.
struct Pixel {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) from_centre: vec2<f32>,
    @location(1) in_image: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) clip: vec4<f32>,
    @location(4) border_widths: vec4<f32>,
    @location(5) half_size: vec2<f32>,
    @location(6) radius: f32,
    @location(7) @interpolate(flat, either) shape: u32,
    @location(8) @interpolate(flat, either) image_slot: u32,
    @location(9) @interpolate(flat, either) is_smooth: u32,
}

// Only x and y are used. WebGL needs a uniform to be 16 bytes long.
@group(0) @binding(0) var<uniform> screen_size: vec4<f32>;
@group(0) @binding(1) var blending: sampler;
@group(0) @binding(2) var image_0: texture_2d<f32>;
@group(0) @binding(3) var image_1: texture_2d<f32>;
@group(0) @binding(4) var image_2: texture_2d<f32>;
@group(0) @binding(5) var image_3: texture_2d<f32>;
@group(0) @binding(6) var image_4: texture_2d<f32>;
@group(0) @binding(7) var image_5: texture_2d<f32>;
@group(0) @binding(8) var image_6: texture_2d<f32>;
@group(0) @binding(9) var image_7: texture_2d<f32>;

@vertex
fn place_corner(@builtin(vertex_index) index: u32, quad: Quad) -> Pixel {
    // The four corners run from (0, 0) at the top left to (1, 1) at the bottom right.
    let corner = vec2(f32(index % 2u), f32(index / 2u));
    let from_centre = (corner - 0.5) * quad.size;
    let on_screen = quad.centre + from_centre.x * quad.axes.xy + from_centre.y * quad.axes.zw;
    // The GPU's own coordinates run from -1 to 1, and its y axis points up.
    let position = (2.0 * on_screen / screen_size.xy - 1.0) * vec2(1.0, -1.0);
    return Pixel(
        vec4(position, 0.0, 1.0),
        from_centre,
        mix(quad.image_area.xy, quad.image_area.zw, corner),
        quad.color,
        quad.clip,
        quad.border_widths,
        quad.size / 2.0,
        quad.radius,
        quad.shape,
        quad.image_slot,
        quad.is_smooth,
    );
}

fn color_at(image: texture_2d<f32>, point: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(image, blending, point / vec2<f32>(textureDimensions(image)), 0.0);
}

fn point_in_image(pixel: Pixel) -> vec2<f32> {
    // At the very centre of an image's pixel, none of its neighbours is blended in.
    return select(floor(pixel.in_image) + 0.5, pixel.in_image, pixel.is_smooth == 1u);
}

fn image_color(pixel: Pixel) -> vec4<f32> {
    let point = point_in_image(pixel);
    var color = vec4(1.0);
    switch pixel.image_slot {
        case 0u: { color = color_at(image_0, point); }
        case 1u: { color = color_at(image_1, point); }
        case 2u: { color = color_at(image_2, point); }
        case 3u: { color = color_at(image_3, point); }
        case 4u: { color = color_at(image_4, point); }
        case 5u: { color = color_at(image_5, point); }
        case 6u: { color = color_at(image_6, point); }
        case 7u: { color = color_at(image_7, point); }
        default: {}
    }
    return color;
}

// Returns how much of a pixel, from 0 to 1, lies in the rounded box that is `insets` inside the quad's sides.
fn share_in_box(pixel: Pixel, insets: vec4<f32>) -> f32 {
    let half_size = pixel.half_size - (insets.xy + insets.zw) / 2.0;
    let point = pixel.from_centre - (insets.xy - insets.zw) / 2.0;
    let nearest_insets = select(insets.xy, insets.zw, point > vec2(0.0));
    let wanted_radius = pixel.radius - max(nearest_insets.x, nearest_insets.y);
    let radius = max(min(wanted_radius, min(half_size.x, half_size.y)), 0.0);
    // A rounded box is every point within `radius` of a smaller box with sharp corners.
    let past_smaller_box = abs(point) - (half_size - radius);
    let outside = length(max(past_smaller_box, vec2(0.0)));
    let inside = min(max(past_smaller_box.x, past_smaller_box.y), 0.0);
    return saturate(0.5 - (outside + inside - radius));
}

// Returns how much of a pixel, from 0 to 1, the quad's shape covers.
fn coverage(pixel: Pixel) -> f32 {
    if any(pixel.on_screen.xy < pixel.clip.xy) || any(pixel.on_screen.xy > pixel.clip.zw) {
        return 0.0;
    }
    if pixel.shape == SHAPE_WHOLE {
        return 1.0;
    }
    let inside_border = share_in_box(pixel, pixel.border_widths);
    if pixel.shape == SHAPE_INSIDE_BORDER {
        return inside_border;
    }
    return saturate(share_in_box(pixel, vec4(0.0)) - inside_border);
}

@fragment
fn color_simply(pixel: Pixel) -> @location(0) vec4<f32> {
    if pixel.image_slot == 0u {
        return pixel.color * color_at(image_0, point_in_image(pixel));
    }
    return pixel.color;
}

@fragment
fn color_fully(pixel: Pixel) -> @location(0) vec4<f32> {
    let color = pixel.color * image_color(pixel);
    return vec4(color.rgb, color.a * coverage(pixel));
}
