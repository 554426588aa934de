#include "services/sea/ripples.hpp"

#include <utility>

#include "services/base/gravity.hpp"
#include "services/sea/stirring.hpp"

namespace dtc::sea {
namespace {

constexpr std::size_t side = 128;  // Cells.
constexpr std::size_t cells = side * side;
constexpr double middle = side / 2.0;
constexpr double cells_per_radius = 3;
constexpr double courant = 2.0 / 3;  // It is stable up to 0.707.
constexpr double sponge = 16;        // Cells at the edge that absorb.
constexpr int life_steps = 240;
constexpr double decay_steps = 150;  // In which friction leaves 1 / e of the height.

constexpr std::size_t max_patches = 32;
constexpr int steps_per_update = 2 * life_steps;
constexpr int soundings_per_update = 4;

using Heights = std::array<float, cells>;

/// The strongest in the hollow's shape.
double wavenumber_in(const Splash& splash) {
  return 2 / splash.radius;
}

/// s
double step_of(const Splash& splash) {
  return courant * splash.radius / cells_per_radius / std::sqrt(gravity / wavenumber_in(splash));
}

/// Cells from the nearest edge.
double inset(double x, double y) {
  return std::min({x, y, side - 1 - x, side - 1 - y});
}

/// Half of what a cell loses of its speed in a step. `pace` is the square of its waves' speed over that at
/// the splash: on a beach they get too short for the cells, and break.
double loss_at(double x, double y, double pace) {
  return 1 / decay_steps + 0.45 * square(std::max(1 - inset(x, y) / sponge, 0.0)) +
         0.5 * std::max(0.4 - pace, 0.0);
}

double read(const Heights& heights, double x, double y) {
  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(y);
  const float* at = &heights[row * side + column];
  const double east = x - static_cast<double>(column);
  const double south = at[0] + (at[1] - at[0]) * east;
  const double north = at[side] + (at[side + 1] - at[side]) * east;
  return south + (north - south) * (y - static_cast<double>(row));
}

/// A patch at one moment, between two steps.
struct Frame {
  Splash splash;
  std::shared_ptr<const Heights> before;
  std::shared_ptr<const Heights> after;
  double between = 0;
  double step = 0;  // s
  double strength = 0;
  double froth = 0;

  void add_to(WaterSample& sample, double spacing) const {
    const double per_metre = cells_per_radius / splash.radius;
    const Vec2 offset = (plan(sample.position) - splash.at) * per_metre;
    const double x = offset.x + middle;
    const double y = offset.y + middle;
    if (!(inset(x, y) > 1) || sample.presence != WaterPresence::open) return;
    const double shown =
        strength * resolved(wavenumber_in(splash), spacing) * smoothstep((inset(x, y) - 1) / sponge);
    Ruffle ruffle;
    ruffle.foam = froth * smoothstep(1.5 - length(offset) / (1.5 * cells_per_radius)) *
                  std::min(2 * splash.radius / (spacing + 1e-9), 1.0);
    if (shown > 0) {
      const auto height = [&](double east, double north) {
        return shown * (read(*before, x + east, y + north) * (1 - between) +
                        read(*after, x + east, y + north) * between);
      };
      ruffle.height = height(0, 0);
      ruffle.slope = Vec2{height(0.5, 0) - height(-0.5, 0), height(0, 0.5) - height(0, -0.5)} * per_metre;
      ruffle.velocity.z = shown * (read(*after, x, y) - read(*before, x, y)) / step;
    }
    ruffle.add_to(sample);
  }
};

struct Frames final : Disturbance {
  std::vector<Frame> frames;

  void add_to(std::span<WaterSample> samples, std::span<const float> spacings,
              std::uint64_t /*but_vessel*/) const override {
    constexpr std::size_t batch = 64;
    for (std::size_t first = 0; first < samples.size(); first += batch) {
      const std::size_t end = std::min(first + batch, samples.size());
      Box2 box = nowhere;
      for (std::size_t i = first; i < end; ++i) box = joined(box, plan(samples[i].position));
      for (const Frame& frame : frames) {
        if (!overlap(box, around(frame.splash.at, middle * frame.splash.radius / cells_per_radius))) continue;
        for (std::size_t i = first; i < end; ++i)
          frame.add_to(samples[i], spacings.empty() ? 0 : spacings[i]);
      }
    }
  }
};

}  // namespace

class Ripples::Patch {
 public:
  explicit Patch(const TimedSplash& splash) : splash_(splash.splash), start_(splash.start) {}

  /// It must be sounded again if the clock has gone back.
  bool is_ready(double clock) const { return after_ && steps_at(clock) >= steps_; }

  Status sound(const ReadPlaces& bed, double level) {
    std::vector<Vec2> places;
    places.reserve(cells);
    for (double y = 0; y < side; ++y) {
      for (double x = 0; x < side; ++x)
        places.push_back(splash_.at + Vec2{x - middle, y - middle} * (splash_.radius / cells_per_radius));
    }
    std::vector<double> depths(cells);
    if (Status status = bed(places, depths); !status) return status;
    for (double& depth : depths) depth = std::isnan(depth) ? infinity : std::max(level - depth, 0.0);

    const double hollow = std::min({splash_.depth, splash_.radius, depths[cells / 2 + side / 2]});
    froth_ = std::min(4 * hollow / splash_.radius, 1.0);
    const double first_pace = std::max(pace_in(depths[cells / 2 + side / 2]), 1e-9);
    auto first = std::make_shared<Heights>();
    for (std::size_t i = 0; i < cells; ++i) {
      const double pace = pace_in(depths[i]);
      const std::size_t row = i / side;
      speeds_[i] = static_cast<float>(square(courant) * pace);
      losses_[i] = static_cast<float>(
          loss_at(static_cast<double>(i % side), static_cast<double>(row), pace / first_pace));
      // The rim holds the water that the hollow lacks.
      const double out = square(length(places[i] - splash_.at) / splash_.radius);
      if (out < 16)
        (*first)[i] = static_cast<float>(std::min(hollow, depths[i]) * (out - 1) * std::exp(-out));
    }
    before_ = after_ = std::move(first);
    steps_ = -1;
    step();
    return {};
  }

  /// Returns whether it has caught up.
  bool catch_up(double clock, int& budget) {
    const double wanted = std::floor(steps_at(clock));
    for (; steps_ < wanted && budget > 0; --budget) step();
    return steps_ >= wanted;
  }

  Frame frame_at(double clock) const {
    const double spent = steps_at(clock) / life_steps;
    const double strength = smoothstep(4 * (1 - spent));
    return {splash_,
            before_,
            after_,
            steps_at(clock) - steps_,
            step_of(splash_),
            strength,
            froth_ * strength * std::exp(-5 * spent)};
  }

 private:
  double steps_at(double clock) const { return (clock - start_) / step_of(splash_); }

  /// The square of the waves' speed over that in deep water.
  double pace_in(double depth) const {
    const double kh = wavenumber_in(splash_) * depth;
    return kh < 5 ? std::tanh(kh) : 1;
  }

  // Leapfrog. Nothing flows to a cell of land, whose speed is zero, so the shore reflects.
  void step() {
    auto made = std::make_shared<Heights>();
    const float* __restrict old = before_->data();
    const float* __restrict now = after_->data();
    const float* __restrict speed = speeds_.data();
    const float* __restrict loss = losses_.data();
    float* __restrict next = made->data();
    const float share = steps_ < 0 ? 0.5F : 1.0F;  // It starts from rest.
    for (std::size_t row = side; row < cells - side; row += side) {
      for (std::size_t i = row + 1; i < row + side - 1; ++i) {
        const auto flow = [&](std::size_t from) {
          return std::min(speed[i], speed[from]) * (now[from] - now[i]);
        };
        const float gain = flow(i - 1) + flow(i + 1) + flow(i - side) + flow(i + side);
        const float height = (2 * now[i] - (1 - loss[i]) * old[i] + share * gain) / (1 + loss[i]);
        // Denormal numbers ahead of the front would be slow.
        next[i] = std::abs(height) < 1e-12F ? 0 : height;
      }
    }
    before_ = std::exchange(after_, std::move(made));
    ++steps_;
  }

  Splash splash_;
  double start_;
  double froth_ = 0;
  Heights speeds_{};  // The squares of Courant's numbers.
  Heights losses_{};
  std::shared_ptr<const Heights> before_;
  std::shared_ptr<const Heights> after_;
  int steps_ = 0;  // That led to `before_`.
};

double end_of(const TimedSplash& splash) {
  return splash.start +
         std::max(life_steps * step_of(splash.splash), 2 * std::sqrt(2 * splash.splash.spout / gravity));
}

std::optional<Splash> splash_of(Vec2 at, double tnt, double under, double water) {
  // The greatest radius of the gas bubble (Cole, 1948). The air weighs as much as 10 m of water.
  const double bubble = std::min(3.4 * std::cbrt(tnt / (std::max(under, 0.0) + 10)), 400.0);
  if (!(bubble >= 0.02)) return std::nullopt;
  const double share = under < 0 ? smoothstep(1 + under / bubble) : 1 / (1 + square(under / (2 * bubble)));
  if (!(share > 0.01)) return std::nullopt;
  const double thrown = std::min(share * bubble / 2, water);
  return Splash{at, std::min(std::hypot(bubble, std::max(under, 0.0) / 4), 500.0), thrown, 12 * thrown};
}

Ripples::Ripples() = default;
Ripples::~Ripples() = default;

void Ripples::clear() {
  patches_.clear();
  surface_ = nullptr;
}

Status Ripples::advance(const Splashes& splashes, double clock, double level, const ReadPlaces& bed) {
  std::erase_if(patches_, [&](const auto& each) { return !splashes.contains(each.first); });
  std::vector<std::pair<double, std::uint64_t>> by_age;
  for (const auto& [id, splash] : splashes) {
    const double age = clock - splash.start;
    if (age >= 0 && age < life_steps * step_of(splash.splash)) by_age.emplace_back(age, id);
  }
  std::ranges::sort(by_age);

  auto frames = std::make_shared<Frames>();
  Status outcome;
  int steps = steps_per_update;
  int soundings = soundings_per_update;
  for (std::size_t i = 0; i < by_age.size(); ++i) {
    const auto [entry, is_new] = patches_.try_emplace(by_age[i].second);
    std::unique_ptr<Patch>& patch = entry->second;
    if (i >= max_patches) patch = nullptr;
    if (i < max_patches && is_new) patch = std::make_unique<Patch>(splashes.at(entry->first));
    if (!patch) continue;
    if (!patch->is_ready(clock) && soundings-- > 0) {
      if (Status status = patch->sound(bed, level); !status && !status.is(ErrorCode::pending)) {
        outcome = std::move(status);
        patch = nullptr;
        continue;
      }
    }
    if (patch->is_ready(clock) && patch->catch_up(clock, steps))
      frames->frames.push_back(patch->frame_at(clock));
  }
  surface_ = frames->frames.empty() ? nullptr : std::move(frames);
  return outcome;
}

}  // namespace dtc::sea
