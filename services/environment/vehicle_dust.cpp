// The dust behind moving vehicles.

#include <deque>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/dispersion.hpp"
#include "services/environment/dust.hpp"
#include "services/environment/messages.hpp"
#include "services/environment/models.hpp"
#include "services/environment/slices.hpp"

namespace dtc::environment {
namespace {

constexpr double lifetime = 30;  // s
constexpr Outset outset{.height = 1, .settling = 0.02, .lifetime = lifetime};
constexpr double longest_hop = 500;  // m between two reports. Past that, the vehicle was put elsewhere.

/// What a vehicle did from one report to the next.
struct Leg {
  double since = 0;
  double until = 0;
  Vec2 from;
  Vec2 velocity;
  double rate = 0;    // kg/s
  double before = 0;  // kg, on all earlier legs.
  // The ground's z at its start, and how much higher that is after 1 s of driving and after a life's
  // drifting.
  double ground = 0;
  double climb = 0;
  double drift_climb = 0;
  std::shared_ptr<const Course> course;
  bool starts_anew = false;
};

struct Trail {
  std::deque<Leg> legs;
  double width = 2.5;
  Colour colour{};
};

class VehicleDust {
 public:
  explicit VehicleDust(Outdoors& outdoors)
      : outdoors_(outdoors), dust_(standard_smoke_source("blast-dust")->extinction) {}

  void hear(const ModelEvent& event) { heard_.push_back({*event.entity, event.clock}); }
  void set_detail(const ModelEvent& event) { billows_ = billows_for(event.value); }
  void set_fidelity(const ModelEvent& event) { slicing_.per_octave = 2 + std::round(2 * event.value); }
  void clear(const ModelEvent& /*event*/) {
    trails_.clear();
    heard_.clear();
  }

  Status update(const ModelEvent& event) {
    if (std::exchange(shown_at_, event.clock) == event.clock && heard_.empty()) return {};
    Status status = add_legs();
    for (auto each = trails_.begin(); each != trails_.end();) {
      std::deque<Leg>& legs = each->second.legs;
      while (!legs.empty() && legs.front().until < event.clock - lifetime) legs.pop_front();
      show(made_id("dust", each->first), each->second, event.clock);
      each = legs.empty() ? trails_.erase(each) : std::next(each);
    }
    return status;
  }

 private:
  std::shared_ptr<const Course> course_at(const Vec3& at) {
    const Airflow air = airflow_at(outdoors_, at);
    if (!course_ || air != air_) course_ = std::make_shared<const Course>(air, outset, 0);
    air_ = air;
    return course_;
  }

  Status add_legs() {
    if (heard_.empty()) return {};
    const std::vector<TimedEntity> heard = std::exchange(heard_, {});
    std::vector<Vec2> at;
    at.reserve(2 * heard.size());
    for (const auto& [vehicle, clock] : heard) at.push_back(vehicle.at);
    std::vector<Dustiness> grounds(heard.size());
    const Status status = read_dustiness(outdoors_, at, grounds);

    at.clear();
    std::vector<Leg> legs;
    legs.reserve(heard.size());
    for (std::size_t i = 0; i < heard.size(); ++i) {
      const auto& [vehicle, clock] = heard[i];
      const double ground = std::isnan(grounds[i].ground) ? outdoors_.ground_level() : grounds[i].ground;
      // A vehicle that is not heard of again has stopped.
      legs.push_back({.since = clock,
                      .until = clock + 2 * std::max(outdoors_.settings().entity_interval, 0.5),
                      .from = vehicle.at,
                      .velocity = vehicle.velocity,
                      .rate = dust_raised(vehicle, grounds[i]) * length(vehicle.velocity),
                      .ground = ground,
                      .course = course_at(with_z(vehicle.at, ground))});
      at.push_back(vehicle.at + vehicle.velocity);
      at.push_back(vehicle.at + legs.back().course->at(lifetime).offset);
    }
    std::vector<double> heights(at.size());
    const Status read = outdoors_.heights(at, heights);
    for (std::size_t i = 0; i < heard.size(); ++i) {
      const auto above = [&](double z) { return std::isnan(z) ? 0 : z - legs[i].ground; };
      legs[i].climb = above(heights[2 * i]);
      legs[i].drift_climb = above(heights[2 * i + 1]);
      add(heard[i].report, legs[i], grounds[i].colour);
    }
    return status ? read : status;
  }

  void add(const EntityReport& vehicle, Leg leg, const Colour& colour) {
    if (leg.rate == 0 && !trails_.contains(vehicle.id)) return;
    Trail& trail = trails_[vehicle.id];
    if (!trail.legs.empty() && trail.legs.back().since >= leg.since) {
      if (trail.legs.back().since == leg.since) return;
      trail.legs.clear();  // The clock was set back.
    }
    if (!trail.legs.empty()) {
      Leg& last = trail.legs.back();
      leg.starts_anew = last.until < leg.since || length(leg.from - last.from) > longest_hop;
      last.until = std::min(last.until, leg.since);
      leg.before = last.before + last.rate * (last.until - last.since);
    }
    trail.width = vehicle.width;
    if (leg.rate > 0) trail.colour = colour;
    trail.legs.push_back(std::move(leg));
  }

  void show(EffectId id, const Trail& trail, double now) {
    Phenomenon phenomenon{
        .id = id, .kind = PhenomenonKind::dust, .extinction = dust_, .colour = trail.colour};
    for (auto first = trail.legs.begin(); first != trail.legs.end();) {
      const auto end =
          std::find_if(first + 1, trail.legs.end(), [](const Leg& leg) { return leg.starts_anew; });
      add_puffs(first, end, trail.width, now, phenomenon);
      first = end;
    }
    if (phenomenon.puffs.empty()) {
      outdoors_.hide(id);
    } else {
      outdoors_.show(std::move(phenomenon));
    }
  }

  void add_puffs(auto leg, const auto& end, double width, double now, Phenomenon& phenomenon) {
    slicing_.cut(std::max(leg->since, now - lifetime), std::min((end - 1)->until, now), now, partings_);
    phenomenon.puffs.reserve(partings_.size());
    Wisp older;
    double raised_before = 0;
    for (std::size_t i = 0; i < partings_.size(); ++i) {
      const double birth = partings_[i].birth;
      while (leg + 1 != end && leg->until < birth) ++leg;
      const double driven = birth - leg->since;
      Wisp wisp = leg->course->at(now - birth);
      wisp.offset = wisp.offset + leg->from + leg->velocity * driven;
      wisp.ground = leg->ground + leg->climb * driven + leg->drift_climb * (now - birth) / lifetime;
      const double raised = leg->before + leg->rate * driven;
      if (i > 0 && raised > raised_before) {
        const double age = now - (birth + partings_[i - 1].birth) / 2;
        Puff& puff = phenomenon.puffs.emplace_back(
            puff_between({}, older, wisp, 0.8 * width, (raised - raised_before) * fading(age, lifetime)));
        puff.sprites = billows_;
        puff.seed = static_cast<std::uint32_t>(
            mixed(phenomenon.id + static_cast<std::uint64_t>(partings_[i].number)));
      }
      older = wisp;
      raised_before = raised;
    }
  }

  Outdoors& outdoors_;
  Bands dust_;
  std::vector<TimedEntity> heard_;
  std::map<std::uint64_t, Trail> trails_;
  Airflow air_;
  std::shared_ptr<const Course> course_;  // In that air.
  Slicing slicing_{.shortest = 0.5};
  std::vector<Parting> partings_;
  std::uint32_t billows_ = 1;
  double shown_at_ = no_height;
};

}  // namespace

EnvironmentModel vehicle_dust_model(Outdoors& outdoors) {
  using enum ModelEventKind;
  const auto state = std::make_shared<VehicleDust>(outdoors);
  return {.name = "vehicle-dust",
          .handlers = {on(entity_message, state, &VehicleDust::hear), on(update, state, &VehicleDust::update),
                       on(set_detail, state, &VehicleDust::set_detail),
                       on(set_fidelity, state, &VehicleDust::set_fidelity),
                       on(clear, state, &VehicleDust::clear)},
          .role = "dust"};
}

}  // namespace dtc::environment
