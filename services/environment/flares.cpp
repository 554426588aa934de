// Flares, which sink under their parachutes and drift with the wind; and flashes.

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/models.hpp"
#include "services/environment/plume.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

constexpr double braking_time = 1.5;  // s in which a throw's speed falls to 1/e.
constexpr double resting_height = 0.3;

class Flare {
 public:
  explicit Flare(const Effect& effect) : effect_(effect), anchor_(effect.at) {}

  const Effect& effect() const { return effect_; }
  const FlareRound& round() const { return std::get<FlareRound>(effect_.source); }

  /// Returns false if it differs in more than when it is put out.
  bool take(const Effect& effect) {
    effect_.stop = effect.stop;
    return std::tie(effect.source, effect.at, effect.velocity, effect.amount, effect.start) ==
           std::tie(effect_.source, effect_.at, effect_.velocity, effect_.amount, effect_.start);
  }

  /// From an age on, it drifts with the wind where it is then. This finds when it will land.
  Status steer(const Outdoors& outdoors, double age) {
    if (age >= landing_) return {};
    anchor_ = drifted(age);
    since_ = age;
    const Vec2 below = plan(anchor_);
    double ground = no_height;
    Status status = round().descent > 0 ? outdoors.heights({&below, 1}, {&ground, 1}) : Status{};
    if (std::isnan(ground)) ground = outdoors.ground_level();
    const Airflow air = airflow_at(outdoors, anchor_);
    const Vec2 wind = air.wind * wind_profile(anchor_.z - ground, air.roughness);
    drift_ = round().descent > 0 ? with_z(wind, -round().descent) : Vec3{};
    landing_ = infinity;
    if (round().descent > 0 || effect_.velocity != Vec3{})
      status = first_failure({status, find_landing(outdoors)});
    is_guess_ = status.is(ErrorCode::pending);
    return status;
  }

  /// Whether the terrain was pending when it was last steered.
  bool is_guess() const { return is_guess_; }

  Phenomenon at(double now) const {
    const double age = now - effect_.start;
    const double left = 1 - age / round().burn_time;
    const double full = round().intensity * effect_.amount;
    // A flare takes half a second to catch, and dies over its last twentieth.
    const double glow =
        round().is_flash ? left * left : std::min({1.0, 0.1 + 2 * age, 20 * left}) * flicker(effect_.id, age);
    const double radius =
        std::max(round().is_flash ? std::cbrt(full / 1e6) * (1.5 - left / 2) : std::cbrt(full) / 60, 0.05);
    const Vec3 centre = place(std::min(age, landing_));
    const Sprite sprite{.centre = centre,
                        .half_size = {radius, radius, radius},
                        .colour = round().colour,
                        .luminance = static_cast<float>(full * glow / (std::numbers::pi * radius * radius)),
                        .texture = round().is_flash ? SpriteTexture::flash : SpriteTexture::flare,
                        .age = static_cast<float>(age),
                        .seed = static_cast<std::uint32_t>(effect_.id)};
    return {
        .id = effect_.id,
        .kind = round().is_flash ? PhenomenonKind::flash : PhenomenonKind::flare,
        .sprites = {sprite},
        .light = {.at = centre, .intensity = full * glow, .colour = round().colour, .cone = round().cone}};
  }

 private:
  Vec3 drifted(double age) const { return anchor_ + drift_ * (age - since_); }
  Vec3 place(double age) const {
    return drifted(age) + effect_.velocity * (-braking_time * std::expm1(-age / braking_time));
  }

  Status find_landing(const Outdoors& outdoors) {
    constexpr std::size_t count = 33;
    const double step = std::min(round().burn_time - since_, 3600.0) / (count - 1);
    const auto age_at = [&](std::size_t i) { return since_ + step * static_cast<double>(i); };
    std::array<Vec2, count> at;
    std::array<double, count> ground{};
    for (std::size_t i = 0; i < count; ++i) at[i] = plan(place(age_at(i)));
    Status status = outdoors.heights(at, ground);
    double before = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double clearance = place(age_at(i)).z - ground[i] - resting_height;
      if (i > 0 && clearance < 0) {
        landing_ = age_at(i - 1) + (before > 0 ? step * before / (before - clearance) : 0);
        break;
      }
      before = clearance;
    }
    return status;
  }

  Effect effect_;
  Vec3 anchor_;  // Where it would have been at the age `since_`, had it not been thrown.
  double since_ = 0;
  Vec3 drift_;
  double landing_ = infinity;
  bool is_guess_ = false;
};

class Flares {
 public:
  explicit Flares(Outdoors& outdoors) : outdoors_(outdoors) {}

  Status hear(const ModelEvent& event) {
    if (event.effect == nullptr) return {};
    shown_at_ = no_height;
    const auto old = flares_.find(event.effect->id);
    if (old != flares_.end()) {
      if (old->second.take(*event.effect)) return {};
      outdoors_.hide(old->first);
      flares_.erase(old);
    }
    if (!std::holds_alternative<FlareRound>(event.effect->source)) return {};
    return flares_.emplace(event.effect->id, *event.effect).first->second.steer(outdoors_, 0);
  }

  Status rerun(const ModelEvent& event) { return steer(event.clock, true); }
  Status steer_guesses(const ModelEvent& event) { return steer(event.clock, false); }

  void update(const ModelEvent& event) {
    if (std::exchange(shown_at_, event.clock) == event.clock) return;
    std::erase_if(flares_, [&](const auto& each) {
      const auto& [id, flare] = each;
      const bool has_ended = event.clock >= end_of(flare.effect());
      if (has_ended || event.clock < flare.effect().start) {
        outdoors_.hide(id);
      } else {
        outdoors_.show(flare.at(event.clock));
      }
      return has_ended;
    });
  }

  void clear(const ModelEvent& /*event*/) { flares_.clear(); }

 private:
  Status steer(double now, bool all) {
    Status first;
    for (auto& [id, flare] : flares_) {
      if (!all && !flare.is_guess()) continue;
      const Status status = flare.steer(outdoors_, std::max(now - flare.effect().start, 0.0));
      if (first) first = status;
    }
    return first;
  }

  Outdoors& outdoors_;
  std::map<EffectId, Flare> flares_;
  double shown_at_ = no_height;  // NaN if what is shown is out of date.
};

}  // namespace

EnvironmentModel flares_model(Outdoors& outdoors) {
  using enum ModelEventKind;
  const auto state = std::make_shared<Flares>(outdoors);
  return {.name = "flares",
          .handlers = {on(environment_message, state, &Flares::hear), on(rerun, state, &Flares::rerun),
                       on(update, state, &Flares::update), on(update, state, &Flares::steer_guesses),
                       on(clear, state, &Flares::clear)},
          .dependencies = wind_data,
          .role = "flares"};
}

}  // namespace dtc::environment
