#include "adapters/cli/picture/camera.hpp"

#include "adapters/scenario/snow_surface.hpp"

namespace dtc::cli {
namespace {

constexpr double widest_subject = 130;  // m. A rut is then still a few pixels wide.

/// The square of `widest_subject` that holds the largest change, and as much else as one shift can bring in.
Result<Box2> window_on(const Core& core, std::span<const Box2> changed) {
  std::vector<Vec2> middles;
  Box2 all = nowhere;
  for (const Box2& box : changed) all = joined(all, middles.emplace_back(centre_of(box)));
  std::vector<GroundSample> samples(middles.size());
  if (const Status status = core.samples(middles, samples); !status) return status.error();
  const auto largest =
      std::ranges::max_element(samples, {}, [](const GroundSample& s) { return std::abs(s.change); });
  const Vec2 at = middles[largest - samples.begin()];
  constexpr double half = widest_subject / 2;
  const auto shifted = [](double x, double low, double high) {
    return high - low < widest_subject ? (low + high) / 2
                                       : std::clamp(x, low + half, std::max(low + half, high - half));
  };
  return around({shifted(at.x, all.min.x, all.max.x), shifted(at.y, all.min.y, all.max.y)}, half);
}

/// Slides the camera's four side planes in until each touches the subject.
Camera fit(const Subject& subject, double heading, double pitch) {
  const Vec2 ahead{std::sin(heading), std::cos(heading)};
  Camera camera{.eye = subject.centre,
                .right = with_z(left_of(ahead) * -1, 0),
                .up = with_z(ahead * std::sin(pitch), std::cos(pitch)),
                .forward = with_z(ahead * std::cos(pitch), -std::sin(pitch))};
  const Vec2 spread = Vec2{0.48 * camera.width, 0.47 * camera.height} * (1 / camera.focal_length());
  Box2 reach = nowhere;
  for (const Vec3& place : subject.places) {
    const Vec3 seen = camera.seen(place);
    reach.min = {std::min(reach.min.x, seen.x + spread.x * seen.z),
                 std::min(reach.min.y, seen.y + spread.y * seen.z)};
    reach.max = {std::max(reach.max.x, seen.x - spread.x * seen.z),
                 std::max(reach.max.y, seen.y - spread.y * seen.z)};
  }
  const Vec2 size = reach.max - reach.min;
  constexpr double nearest = 6;  // m
  const double back = std::max({size.x / (2 * spread.x), size.y / (2 * spread.y), nearest});
  // With the horizon in view, the subject goes at the bottom to leave room for it.
  const double room = std::tan(pitch) < spread.y ? back * spread.y - size.y / 2 : 0;
  camera.eye = camera.eye + camera.right * centre_of(reach).x + camera.up * (centre_of(reach).y + room) -
               camera.forward * back;
  return camera;
}

struct Merit {
  double visible = 0;      ///< The share of the subject that the ground does not hide.
  double size = infinity;  ///< The solid angle of a square metre of it, where that is least.

  double score() const { return size * std::pow(visible, 8); }
};

Result<Merit> merit_of(const Camera& camera, const Subject& subject, const Core& core) {
  constexpr std::size_t most_rays = 48;
  constexpr std::size_t stops = 16;
  const std::size_t stride = subject.places.size() / most_rays + 1;
  Merit merit;
  double rays = 0;
  for (std::size_t i = 0; i < subject.places.size(); i += stride, ++rays) {
    const Vec3 sight = camera.eye - subject.places[i];
    const auto stop = [&](std::size_t k) {
      return subject.places[i] + sight * (static_cast<double>(k + 1) / stops);
    };
    std::array<Vec2, stops> places;
    std::array<double, stops> heights{};
    for (std::size_t k = 0; k < stops; ++k) places.at(k) = plan(stop(k));
    if (const Status status = scenario::visible_heights(core, places, heights); !status)
      return status.error();
    bool hidden = false;
    for (std::size_t k = 0; k < stops; ++k) hidden = hidden || heights.at(k) > stop(k).z;
    if (!hidden) merit.visible += 1;
    merit.size = std::min(merit.size, dot(sight, subject.normal) / std::pow(length(sight), 3));
  }
  return Merit{merit.visible / rays, merit.size};
}

}  // namespace

Vec2 Camera::pixel_of(const Vec3& seen) const {
  return size() * 0.5 + Vec2{seen.x, -seen.y} * (focal_length() / seen.z);
}

Vec3 Camera::ray(Vec2 pixel) const {
  return forward + right * ((pixel.x - width / 2.0) / focal_length()) +
         up * ((height / 2.0 - pixel.y) / focal_length());
}

Result<Subject> find_subject(const Core& core, std::span<const Box2> changed,
                             std::span<const scenario::Block> vehicles, std::span<const Vec2> landmarks) {
  const std::array about_origin{around({}, 20)};
  if (changed.empty() && landmarks.empty()) changed = about_origin;
  const Result<Box2> window = changed.empty() ? around(landmarks[0], 0) : window_on(core, changed);
  if (!window) return window.error();
  std::vector<Vec2> corners(landmarks.begin(), landmarks.end());
  for (const Box2& box : changed) {
    if (!overlap(box, *window)) continue;
    const auto [low, high] = padded(box, 0.5);
    corners.insert(corners.end(), {centre_of(box), low, {high.x, low.y}, high, {low.x, high.y}});
  }
  std::vector<GroundSample> samples(corners.size());
  if (const Status status = core.samples(corners, samples); !status) return status.error();
  std::vector<double> heights(corners.size());
  if (const Status status = scenario::visible_heights(core, corners, heights); !status) return status.error();
  Subject subject;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (samples[i].presence != Presence::ground) continue;
    subject.centre = subject.centre + subject.places.emplace_back(with_z(corners[i], heights[i]));
    subject.normal = subject.normal + samples[i].normal;
  }
  if (subject.places.empty()) subject.centre = subject.places.emplace_back(with_z(centre_of(*window), 0));
  subject.centre = subject.centre * (1 / static_cast<double>(subject.places.size()));
  subject.normal = normalized(subject.normal);
  for (const auto& [origin, axes, box, colour] : vehicles) {
    if (!overlap(*window, around(plan(origin), 0))) continue;
    subject.places.insert(subject.places.end(), {origin + axes * box.min, origin + axes * box.max});
  }
  return subject;
}

Result<Camera> frame(const Subject& subject, const Core& core, const scenario::PictureSettings& settings) {
  constexpr int headings = 24;
  const std::vector<double> pitches =
      settings.pitch ? std::vector{*settings.pitch} : std::vector{34.0, 48.0, 65.0, 85.0};
  Camera camera;
  for (const double pitch : pitches) {
    Merit best;
    for (int i = 0; i < (settings.heading ? 1 : headings); ++i) {
      const Camera trial =
          fit(subject, radians(settings.heading.value_or(360.0 * i / headings)), radians(pitch));
      const Result<Merit> merit = merit_of(trial, subject, core);
      if (!merit) return merit.error();
      if (i > 0 && merit->score() <= best.score()) continue;
      best = *merit;
      camera = trial;
    }
    if (best.visible > 0.9) break;
  }
  return camera;
}

}  // namespace dtc::cli
