#include "adapters/cli/picture/overlay.hpp"

#include <map>

#include "adapters/scenario/snow_surface.hpp"

namespace dtc::cli {
namespace {

using Ink = std::array<double, 3>;  // sRGB, up to 255.

constexpr Ink open_route{30, 110, 255};
constexpr Ink cut_route{235, 40, 30};
constexpr Ink clear_line{255, 255, 255};
constexpr Ink blocked_line{255, 190, 0};

/// Gathers one stroke, so that its dabs do not add up where they overlap.
class Stroke {
 public:
  Stroke(Picture& picture, const Camera& camera) : picture_(picture), camera_(camera) {}

  /// The radius is in pixels.
  void dab(const Vec3& place, double radius) {
    const Vec3 seen = camera_.seen(place);
    if (!(seen.z > 1)) return;
    const Vec2 at = camera_.pixel_of(seen);
    const auto first = [&](double x, int end) {
      return static_cast<int>(std::clamp<double>(x - radius - 1, 0, end));
    };
    const auto last = [&](double x, int end) {
      return static_cast<int>(std::clamp<double>(x + radius + 2, 0, end));
    };
    for (int y = first(at.y, camera_.height); y < last(at.y, camera_.height); ++y) {
      for (int x = first(at.x, camera_.width); x < last(at.x, camera_.width); ++x) {
        const std::size_t pixel = static_cast<std::size_t>(y) * camera_.width + x;
        const bool hidden = picture_.depths[pixel] < 0.98 * seen.z - 1;
        const double share = std::clamp(radius + 0.5 - length(Vec2{x + 0.5, y + 0.5} - at), 0.0, 1.0);
        double& opacity = opacities_[pixel];
        opacity = std::max(opacity, share * (hidden ? 0.35 : 1));
      }
    }
  }

  /// `place_at` takes a share of the way, and gives NaN where there is nothing to draw.
  void line(double metres, double radius, const auto& place_at) {
    for (double along = 0; along <= metres;) {
      const Vec3 place = place_at(metres > 0 ? along / metres : 0);
      dab(place, radius);
      along += std::fmax(length(place - camera_.eye) / camera_.focal_length(), 0.02 + metres * 1e-5);
    }
  }

  void paint(const Ink& ink) {
    for (const auto& [pixel, opacity] : opacities_) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        std::uint8_t& byte = picture_.rgb[3 * pixel + channel];
        byte = static_cast<std::uint8_t>(std::lround(std::lerp(byte, ink.at(channel), opacity)));
      }
    }
  }

 private:
  Picture& picture_;
  const Camera& camera_;
  std::map<std::size_t, double> opacities_;
};

Vec3 above_ground(const Core& core, const Vec3& place) {
  const Vec2 at = plan(place);
  double ground = no_height;
  return with_z(at, scenario::visible_heights(core, {&at, 1}, {&ground, 1}) ? ground + place.z : no_height);
}

void draw_route(Stroke stroke, const scenario::RouteAnswer& answer, const Core& core) {
  const std::vector<Vec2>& points = answer.route.points;
  if (points.empty()) return;
  const auto on_ground = [&](Vec2 at) { return above_ground(core, with_z(at, 0.1)); };
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 leg = points[i] - points[i - 1];
    stroke.line(length(leg), 2.2, [&](double share) { return on_ground(points[i - 1] + leg * share); });
  }
  for (const Vec2 end : {points.front(), points.back()}) stroke.dab(on_ground(end), 6);
  if (answer.cut) stroke.dab(on_ground(answer.cut->at), 8);
  stroke.paint(answer.cut ? cut_route : open_route);
}

void draw_sight_line(Stroke stroke, const scenario::SightAnswer& answer, const Core& core) {
  if (answer.sighting.visibility == Visibility::no_ground) return;
  const Vec3 from = above_ground(core, answer.question->line.from);
  const Vec3 way = normalized(above_ground(core, answer.question->line.to) - from) * answer.sighting.distance;
  stroke.line(answer.sighting.distance, 0.8, [&](double share) { return from + way * share; });
  for (const Vec3& end : {from, from + way}) stroke.dab(end, 3.5);
  // Under 2 % of a contrast is not seen.
  const bool hazy = !answer.bands.empty() && answer.bands[0].air.transmittance < 0.02;
  stroke.paint(answer.sighting.visibility == Visibility::clear && !hazy ? clear_line : blocked_line);
}

}  // namespace

void draw_answers(Picture& picture, const scenario::Answers& answers, const Camera& camera,
                  const Core& core) {
  for (const scenario::RouteAnswer& answer : answers.routes) draw_route({picture, camera}, answer, core);
  for (const scenario::SightAnswer& answer : answers.sight_lines)
    draw_sight_line({picture, camera}, answer, core);
}

}  // namespace dtc::cli
