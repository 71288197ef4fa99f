//! Line plots as inline SVG.

use super::grouped;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 200.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 16.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 24.0;
/// With more points than this, their dots would only thicken the line.
const DOTS_MAX: usize = 40;

pub struct Series {
    pub name: &'static str,
    pub points: Vec<(f64, f64)>,
}

/// An axis from zero to a round number.
struct Axis {
    step: f64,
    steps: u32,
}

impl Axis {
    fn over(values: impl Iterator<Item = f64>) -> Self {
        let most = values.fold(1.0, f64::max);
        let power = 10f64.powf((most / 5.0).log10().floor()).max(1.0);
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|step| most / step <= 5.05);
        let step = step.unwrap_or(10.0 * power);
        // Laps end a hair late, which must not cost the plot another step.
        Self { step, steps: (most / step - 0.02).ceil() as u32 }
    }

    fn share(&self, value: f64) -> f64 {
        value / (self.step * f64::from(self.steps))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|n| f64::from(n) * self.step)
    }
}

/// `unit` follows the numbers along the bottom. Series without points are left out, and so is a plot with none.
pub fn plot(title: &str, unit: &str, mut series: Vec<Series>) -> String {
    series.retain(|it| !it.points.is_empty());
    if series.is_empty() {
        return String::new();
    }
    let all = || series.iter().flat_map(|it| &it.points);
    let (across, up) = (Axis::over(all().map(|it| it.0)), Axis::over(all().map(|it| it.1)));
    let x = |value| LEFT + across.share(value) * (WIDTH - LEFT - RIGHT);
    let y = |value| HEIGHT - BOTTOM - up.share(value) * (HEIGHT - TOP - BOTTOM);

    let (mut svg, mut legend) = (String::new(), String::new());
    for tick in up.ticks() {
        let (y, end, label) = (y(tick), WIDTH - RIGHT, grouped(tick as u64));
        svg += &format!(r#"<path class="grid" d="M{LEFT} {y:.1}H{end}"/>"#);
        svg += &format!(r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 6.0, y + 4.0);
    }
    for tick in across.ticks() {
        svg += &format!(r#"<text x="{:.1}" y="{}" text-anchor="middle">{tick}{unit}</text>"#, x(tick), HEIGHT - 6.0);
    }
    for (n, Series { name, points }) in series.iter().enumerate().rev() {
        let line: Vec<_> = points.iter().map(|it| format!("{:.1},{:.1}", x(it.0), y(it.1))).collect();
        svg += &format!(r#"<g class="s{n}"><polyline points="{}"/>"#, line.join(" "));
        for &(at, value) in points.iter().filter(|_| points.len() <= DOTS_MAX) {
            let (x, y) = (x(at), y(value));
            svg += &format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="2"><title>{name}: {value} at {at:.0}{unit}</title></circle>"#
            );
        }
        svg += "</g>";
        if series.len() > 1 {
            legend.insert_str(0, &format!(r#"<span class="s{n}">{name}</span>"#));
        }
    }
    format!(
        "<figure><figcaption><b>{title}</b>{legend}</figcaption>\
         <svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{title}\">{svg}</svg></figure>\n"
    )
}

#[test]
fn an_axis_ends_on_a_round_number_that_covers_the_values() {
    let end = |most: f64| Axis::over([0.0, most].into_iter()).ticks().last().unwrap();
    assert_eq!([0.0, 3.0, 20.002, 51.3, 585_000.0].map(end), [1.0, 3.0, 20.0, 60.0, 600_000.0]);
}
