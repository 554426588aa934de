// The two models of smoke: over level ground in an even wind, and following the terrain and the local wind.

#include "services/base/vector_math.hpp"
#include "services/environment/models.hpp"
#include "services/environment/plume.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

/// Of plumes that have a course already, so that a change of weather is spread over some frames.
constexpr int traces_per_update = 8;

/// Air goes round a hill more than over it, the more so the more stable it is; and stable air drains
/// downhill. The figures are our own estimates.
Vec2 deflected(Vec2 wind, Vec2 gradient, Stability stability) {
  constexpr std::array<double, 7> blocking{0, 0.2, 0.2, 0.3, 0.45, 0.75, 0.9};
  constexpr double full_slope = 0.25;
  const double slope = length(gradient);
  if (slope < 1e-6) return wind;
  const Vec2 uphill = gradient * (1 / slope);
  const double steepness = std::min(slope / full_slope, 1.0);
  const double held =
      blocking[static_cast<std::size_t>(stability)] * steepness * std::max(dot(wind, uphill), 0.0);
  const double drainage = stability >= Stability::e ? steepness / (1 + length(wind)) : 0;
  return wind - uphill * (held + drainage);
}

class Obscurants {
 public:
  Obscurants(Outdoors& outdoors, bool follows_terrain)
      : outdoors_(outdoors), follows_terrain_(follows_terrain) {}

  void hear(const ModelEvent& event) {
    if (event.effect == nullptr) return;
    const EffectId id = event.effect->id;
    if (!std::holds_alternative<SmokeSource>(event.effect->source)) {
      if (plumes_.erase(id) > 0) outdoors_.hide(id);
      return;
    }
    plumes_[id].plume.set(*event.effect);
    shown_at_ = no_height;
  }

  void rerun(const ModelEvent& event) {
    const bool local_wind_differs = follows_terrain_ && (event.changed & wind_data) != 0;
    for (auto& [id, each] : plumes_) {
      const Airflow* air = each.plume.airflow();
      if (air == nullptr || !(local_wind_differs || *air != airflow_at(outdoors_, each.plume.effect().at)))
        continue;
      each.is_stale = true;
      shown_at_ = no_height;
    }
  }

  void set_detail(const ModelEvent& event) {
    billows_ = billows_for(event.value);
    shown_at_ = no_height;
  }

  void set_fidelity(const ModelEvent& event) {
    slicing_.per_octave = 2 + std::round(2 * event.value);
    shown_at_ = no_height;
  }

  void clear(const ModelEvent& /*event*/) { plumes_.clear(); }

  Status update(const ModelEvent& event) {
    const double now = event.clock;
    if (std::exchange(shown_at_, now) == now) return {};
    status_ = {};
    renew_courses(now);
    for (auto each = plumes_.begin(); each != plumes_.end();) {
      Plume& plume = each->second.plume;
      const bool has_ended = now >= end_of(plume.effect());
      if (has_ended || now < plume.effect().start) {
        outdoors_.hide(each->first);
      } else {
        Phenomenon phenomenon = plume.at(now, slicing_, billows_);
        if (follows_terrain_ && plume.has_strayed()) set_on_ground(phenomenon.puffs, each->second.grounds);
        outdoors_.show(std::move(phenomenon));
      }
      each = has_ended ? plumes_.erase(each) : std::next(each);
    }
    return status_;
  }

 private:
  struct Followed {
    Plume plume;
    std::vector<Vec3> grounds;  // Where the ground was last read under each puff.
    bool is_stale = false;
    bool is_guess = false;  // The terrain was pending.
  };

  void read_heights(std::span<const Vec2> at, std::span<double> heights) {
    const Status status = outdoors_.heights(at, heights);
    is_pending_ = is_pending_ || status.is(ErrorCode::pending);
    if (!status && status_) status_ = status;
  }

  /// It takes the stale ones in turn, so that weather that keeps changing leaves none behind.
  void renew_courses(double now) {
    int left = traces_per_update;
    const EffectId first = next_;
    for (const bool wrapped : {false, true}) {
      for (auto& [id, each] : plumes_) {
        const bool is_new = each.plume.airflow() == nullptr;
        if ((id < first) != wrapped || !(is_new || each.is_stale)) continue;
        if (is_new || left-- > 0) trace(each, now);
        if (!is_new && left >= 0) next_ = id + 1;
        if (each.is_stale) shown_at_ = no_height;
      }
    }
  }

  void trace(Followed& followed, double now) {
    const Vec3 at = followed.plume.effect().at;
    const Vec2 place = plan(at);
    double ground = no_height;
    is_pending_ = false;
    read_heights({&place, 1}, {&ground, 1});
    if (std::isnan(ground)) ground = is_pending_ ? at.z : std::min(at.z, outdoors_.ground_level());
    if (followed.is_guess) followed.plume.forget_course();
    followed.plume.set_course(
        airflow_at(outdoors_, at), ground, outdoors_.weather().at(at).humidity, now,
        follows_terrain_ ? Plume::Guides(std::bind_front(&Obscurants::guide, this)) : nullptr);
    followed.is_stale = followed.is_guess = is_pending_;
  }

  Course::Guide guide(const Airflow& air, Vec2 from) {
    return [this, stability = air.stability, from](Wisp& wisp, Vec2& wind) {
      const Vec2 here = from + wisp.offset;
      // Smoke feels the slope at its own scale, and less of it once it is high above.
      const double reach = std::max({5.0, std::sqrt(wisp.width), wisp.height});
      const std::array<Vec2, 5> at{here, here + Vec2{reach, 0}, here - Vec2{reach, 0}, here + Vec2{0, reach},
                                   here - Vec2{0, reach}};
      std::array<double, 5> z{};
      read_heights(at, z);
      if (!std::isnan(z[0])) wisp.ground = z[0];
      const Weather& weather = outdoors_.weather().at(with_z(here, wisp.ground + wisp.height));
      wind = {weather.wind_east, weather.wind_north};
      const Vec2 gradient = Vec2{z[1] - z[2], z[3] - z[4]} * (0.5 / reach);
      if (finite(gradient)) wind = deflected(wind, gradient, stability);
    };
  }

  /// It asks again under a puff only when that has moved by a tenth of its height.
  void set_on_ground(std::vector<Puff>& puffs, std::vector<Vec3>& known) {
    known.resize(puffs.size(), {no_height, no_height, no_height});
    const auto has_moved = [&](std::size_t i) {
      const Vec2 moved = plan(puffs[i].centre - known[i]);
      return !(dot(moved, moved) < square(0.1 * puffs[i].sigma.z)) || std::isnan(known[i].z);
    };
    places_.clear();
    for (std::size_t i = 0; i < puffs.size(); ++i) {
      if (has_moved(i)) places_.push_back(plan(puffs[i].centre));
    }
    heights_.resize(places_.size());
    if (!places_.empty()) read_heights(places_, heights_);
    for (std::size_t i = 0, next = 0; i < puffs.size(); ++i) {
      if (has_moved(i)) known[i] = with_z(plan(puffs[i].centre), heights_[next++]);
      if (std::isnan(known[i].z)) continue;
      puffs[i].centre.z += known[i].z - puffs[i].ground;
      puffs[i].ground = known[i].z;
    }
  }

  Outdoors& outdoors_;
  bool follows_terrain_;
  std::map<EffectId, Followed> plumes_;
  Slicing slicing_;
  std::uint32_t billows_ = 1;
  double shown_at_ = no_height;  // NaN if what is shown is out of date.
  EffectId next_ = 0;
  Status status_;  // Of the terrain, in this update.
  bool is_pending_ = false;
  std::vector<Vec2> places_;
  std::vector<double> heights_;
};

EnvironmentModel smoke_model(const char* name, Outdoors& outdoors, bool follows_terrain) {
  using enum ModelEventKind;
  const auto state = std::make_shared<Obscurants>(outdoors, follows_terrain);
  return {
      .name = name,
      .handlers = {on(environment_message, state, &Obscurants::hear), on(rerun, state, &Obscurants::rerun),
                   on(update, state, &Obscurants::update), on(set_detail, state, &Obscurants::set_detail),
                   on(set_fidelity, state, &Obscurants::set_fidelity), on(clear, state, &Obscurants::clear)},
      .dependencies = airflow_data,
      .role = "obscurants"};
}

}  // namespace

EnvironmentModel obscurants_model(Outdoors& outdoors) {
  return smoke_model("obscurants", outdoors, false);
}

EnvironmentModel terrain_obscurants_model(Outdoors& outdoors) {
  return smoke_model("terrain-obscurants", outdoors, true);
}

}  // namespace dtc::environment
