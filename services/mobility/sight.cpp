#include "services/mobility/sight.hpp"

#include "services/mobility/sight_features.hpp"

namespace dtc::mobility {
namespace {

constexpr double batch_steps = 8192;
constexpr double touching = 1e-4;  // m by which a line may dip into the ground, so that an end can lie on it.
constexpr double most_fine_steps = 100;

struct Ray {
  Vec3 from;
  Vec3 to;
  Sighting* sighting;
  std::size_t steps = 0;
  double ground = infinity;       ///< The share of the way at which the ground first blocks it,
  double unknown = infinity;      ///< and at which a supply is first pending.
  std::vector<double> fine;       ///< The shares at which to look closely.
  std::vector<float> clearances;  ///< At each step that was marched.
  std::vector<Screen> screens;

  Vec3 at(double share) const { return from + (to - from) * share; }
  double share(std::size_t step) const { return static_cast<double>(step) / static_cast<double>(steps); }
  /// Returns the clearance.
  double meet(double share, double height, bool waiting) {
    const double clearance = at(share).z - height;
    if (clearance < -touching) ground = std::min(ground, share);
    if (waiting && std::isnan(height)) unknown = std::min(unknown, share);
    return clearance;
  }
};

/// A screen, as much of it as the line is in.
struct Dimming {
  double start;
  double end;
  const Screen* screen;
};

std::optional<Dimming> within(const Screen& screen, double start_height, double end_height) {
  const double rise = end_height - start_height;
  if (std::isnan(rise)) return {};
  if (std::max(start_height, end_height) < screen.low || std::min(start_height, end_height) > screen.high) {
    return {};
  }
  if (rise == 0) return Dimming{screen.start, screen.end, &screen};
  const auto reaching = [&](double height) {
    return std::lerp(screen.start, screen.end, std::clamp((height - start_height) / rise, 0.0, 1.0));
  };
  const double low = reaching(screen.low);
  const double high = reaching(screen.high);
  return Dimming{std::min(low, high), std::max(low, high), &screen};
}

class Batch {
 public:
  explicit Batch(Landscape& land) : land_(land) {}

  Status run(std::span<const SightLine> lines, std::span<Sighting> sightings) {
    if (Status status = place_ends(lines, sightings); !status) return status;
    if (Status status = march(); !status) return status;
    if (Status status = look_closely(); !status) return status;
    return pass_features();
  }

 private:
  /// Pending is no failure here.
  Status answered(const Status& status) {
    waiting_ = status.is(ErrorCode::pending);
    return waiting_ ? Status{} : status;
  }

  Status place_ends(std::span<const SightLine> lines, std::span<Sighting> sightings) {
    for (const SightLine& line : lines) {
      if (line.above_ground) places_.insert(places_.end(), {plan(line.from), plan(line.to)});
    }
    if (Status status = answered(land_.surfaces(places_, heights_)); !status) return status;
    auto height = heights_.begin();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      Ray ray{lines[i].from, lines[i].to, &sightings[i]};
      if (lines[i].above_ground) {
        ray.from.z += *height++;
        ray.to.z += *height++;
      }
      ray.steps = 1 + static_cast<std::size_t>(length(plan(ray.to - ray.from)) / land_.settings.sight_step);
      if (std::isnan(ray.from.z + ray.to.z)) {
        sightings[i] = {waiting_ ? Visibility::pending : Visibility::no_ground};
      } else {
        rays_.push_back(std::move(ray));
      }
    }
    return {};
  }

  Status march() {
    places_.clear();
    for (const Ray& ray : rays_) {
      for (std::size_t step = 0; step <= ray.steps; ++step) places_.push_back(plan(ray.at(ray.share(step))));
    }
    if (Status status = answered(land_.surfaces(places_, heights_)); !status) return status;
    // Unchanged ground is taken to rise by less than a step between two heights.
    const double margin = land_.settings.sight_step;
    const auto pieces =
        static_cast<int>(std::min(std::ceil(2 * margin / land_.ground.spacing()), most_fine_steps));
    std::size_t first = 0;
    for (Ray& ray : rays_) {
      double before = ray.meet(0, heights_[first], waiting_);
      ray.clearances.push_back(static_cast<float>(before));
      for (std::size_t step = 1; step <= ray.steps && ray.ground == infinity; ++step) {
        const double after = ray.meet(ray.share(step), heights_[first + step], waiting_);
        const Box2 box = bounds(Segment{places_[first + step - 1], places_[first + step]});
        const bool changed = !is_empty(land_.changed_within(box));
        if (changed) add_creases(ray, box);
        if (before < margin || after < margin || changed) {
          for (int piece = 1; piece < pieces; ++piece) {
            ray.fine.push_back(std::lerp(ray.share(step - 1), ray.share(step), 1.0 * piece / pieces));
          }
        }
        before = after;
        ray.clearances.push_back(static_cast<float>(after));
      }
      first += ray.steps + 1;
    }
    return {};
  }

  /// Where a line crosses the rows and columns of posts in a box, on which a sharp rim lies.
  void add_creases(Ray& ray, const Box2& box) const {
    const double spacing = land_.ground.spacing();
    if (land_.settings.sight_step > most_fine_steps * spacing) return;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const double from = plan(ray.from).*axis;
      const double to = plan(ray.to).*axis;
      auto post = static_cast<int>(std::ceil(box.min.*axis / spacing));
      for (; post * spacing < box.max.*axis && from != to; ++post) {
        ray.fine.push_back((post * spacing - from) / (to - from));
      }
    }
  }

  Status look_closely() {
    places_.clear();
    for (const Ray& ray : rays_) {
      for (const double share : ray.fine) places_.push_back(plan(ray.at(share)));
    }
    if (Status status = answered(land_.surfaces(places_, heights_)); !status) return status;
    auto height = heights_.begin();
    for (Ray& ray : rays_) {
      for (const double share : ray.fine) ray.meet(share, *height++, waiting_);
    }
    return {};
  }

  /// In pieces where the line is near the screen's top or bottom, since the ground's shape matters there.
  void keep(Ray& ray, const Screen& screen) const {
    if (screen.start > ray.ground) return;
    const auto step = static_cast<std::size_t>(screen.start * static_cast<double>(ray.steps));
    const double clearance = ray.clearances[std::min(step, ray.clearances.size() - 1)];
    const double margin = 2 * land_.settings.sight_step;
    const bool close =
        std::abs(clearance - screen.low) < margin || std::abs(clearance - screen.high) < margin;
    const int pieces = close && screen.end > screen.start ? 8 : 1;
    for (int piece = 0; piece < pieces; ++piece) {
      Screen& part = ray.screens.emplace_back(screen);
      part.start = std::lerp(screen.start, screen.end, 1.0 * piece / pieces);
      part.end = std::lerp(screen.start, screen.end, (piece + 1.0) / pieces);
    }
  }

  Status pass_features() {
    places_.clear();
    for (Ray& ray : rays_) {
      Result<std::vector<Screen>> screens = screens_along(land_, {plan(ray.from), plan(ray.to)});
      if (screens.is(ErrorCode::pending)) {
        ray.unknown = 0;
        continue;
      }
      if (!screens) return screens.status();
      for (const Screen& screen : *screens) keep(ray, screen);
      for (const Screen& screen : ray.screens) {
        places_.insert(places_.end(), {plan(ray.at(screen.start)), plan(ray.at(screen.end))});
      }
    }
    std::vector<GroundSample> samples;
    if (Status status = answered(land_.samples(places_, samples)); !status) return status;
    auto sample = samples.begin();
    for (Ray& ray : rays_) {
      const auto above_base = [&](double share) {
        const double base = sample->height - sample->change;
        ++sample;
        if (waiting_ && std::isnan(base)) ray.unknown = std::min(ray.unknown, share);
        return ray.at(share).z - base;
      };
      std::vector<Dimming> dimmings;
      for (const Screen& screen : ray.screens) {
        const double start = above_base(screen.start);
        if (const auto dimming = within(screen, start, above_base(screen.end))) dimmings.push_back(*dimming);
      }
      std::ranges::sort(dimmings, {}, [](const Dimming& d) { return std::pair(d.start, d.screen->feature); });
      *ray.sighting = conclude(ray, dimmings);
    }
    return {};
  }

  Sighting conclude(const Ray& ray, std::span<const Dimming> dimmings) const {
    const double whole = length(ray.to - ray.from);
    const double most_depth = -std::log(land_.settings.min_transmittance);
    double blocked = ray.ground;
    FeatureId feature = 0;
    double depth = 0;
    for (const auto& [start, end, screen] : dimmings) {
      if (start >= blocked) break;
      const bool solid = screen->extinction == infinity;
      const double before = depth;
      depth += solid ? infinity : screen->extinction * (end - start) * whole;
      if (depth <= most_depth) continue;
      const double share = solid ? start : start + (most_depth - before) / (screen->extinction * whole);
      if (share < blocked) {
        blocked = share;
        feature = screen->feature;
      }
      break;
    }
    if (ray.unknown <= std::min(blocked, 1.0)) return {Visibility::pending};
    if (blocked == infinity) return {Visibility::clear, whole, 0, std::exp(-depth)};
    return {feature != 0 ? Visibility::behind_feature : Visibility::behind_ground, blocked * whole, feature};
  }

  Landscape& land_;
  std::vector<Ray> rays_;
  std::vector<Vec2> places_;
  std::vector<double> heights_;
  bool waiting_ = false;  ///< The last answer was pending, so its voids may not be voids.
};

}  // namespace

Status look(Landscape& land, std::span<const SightLine> lines, std::span<Sighting> sightings) {
  for (std::size_t first = 0; first < lines.size();) {
    std::size_t end = first;
    for (double steps = 0; end < lines.size() && steps < batch_steps; ++end) {
      steps += 2 + length(plan(lines[end].to - lines[end].from)) / land.settings.sight_step;
    }
    Status status = Batch(land).run(lines.subspan(first, end - first), sightings.subspan(first, end - first));
    if (!status) return status;
    first = end;
  }
  return {};
}

}  // namespace dtc::mobility
