// The handle: it checks what it is given, and lets no exception out.

#include "dtc/sea/state.hpp"
#include "services/base/guard.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/queries.hpp"
#include "services/sea/fan.hpp"
#include "services/sea/luminance.hpp"

namespace dtc {

using namespace sea;

namespace {

constexpr std::size_t batch = 256;
constexpr double farthest = 1e8;  // m from the origin.

/// A command may destroy the handle, so the call holds the state.
template <class State>
auto call(const std::shared_ptr<State>& state, const auto& work) -> decltype(work(*state)) {
  if (!state) return fail(ErrorCode::invalid_argument, {"this Sea has been moved from"});
  return guarded([&, held = state] { return work(*held); });
}

Status check_query(std::span<const Vec2> at, std::size_t answers) {
  Status status = check_places(at, answers);
  if (status && std::ranges::any_of(at, [](Vec2 place) { return dot(place, place) > square(farthest); }))
    return fail(ErrorCode::invalid_argument, {"a place of a query is over 100,000 km from the origin"});
  return status;
}

Status check_sample(const WaterSample& water) {
  return first_failure(
      {check_range("a sample's distance from the origin", length(water.position), 0, 2 * farthest),
       check_range("the length of a sample's normal", length(water.normal), 0.99, 1.01),
       check_range("a sample's depth", water.depth, -infinity, infinity),
       check_range("a sample's foam", water.foam, 0, 1),
       check_range("a sample's roughness", water.roughness, 0, 100)});
}

}  // namespace

Result<Sea> connect_sea(const Core& core, const Environment* environment) {
  return guarded([&]() -> Result<Sea> {
    const std::shared_ptr<Backend> backend = backend_of(core).lock();
    if (!backend) return fail(ErrorCode::invalid_argument, {"this Core has been moved from"});
    return Sea(std::make_shared<Sea::State>(backend, environment));
  });
}

Sea::Sea(std::shared_ptr<State> state) : state_(std::move(state)) {}
Sea::Sea(Sea&& other) noexcept = default;
Sea& Sea::operator=(Sea&& other) noexcept = default;
Sea::~Sea() = default;

Status Sea::set_command(SeaCommand command) {
  return call(state_, [&](State& state) {
    if (auto* own = std::get_if<WaveSpectrum>(&command)) state.spectrum = std::move(*own);
    if (auto* own = std::get_if<ReadPoses>(&command)) state.shipping.set(std::move(*own));
    if (auto* own = std::get_if<ApplyForces>(&command)) state.shipping.set(std::move(*own));
    if (auto* own = std::get_if<Log>(&command)) state.log = std::move(*own);
    return Status{};
  });
}

Status Sea::set_state(const SeaState& state, double fade) {
  return call(state_, [&](State& own) { return own.set_state(state, fade); });
}
Status Sea::drain() {
  return call(state_, [](State& state) { return state.drain(); });
}
std::optional<SeaState> Sea::state() const {
  return state_ ? state_->state : std::nullopt;
}
Status Sea::update() {
  return call(state_, [](State& state) { return state.update(); });
}

Result<ModifierId> Sea::add_hull(const HullShape& shape) {
  return call(state_, [&](State& state) { return state.shipping.add(shape); });
}
Status Sea::remove_hull(ModifierId id) {
  return call(state_, [&](State& state) { return state.shipping.remove(id); });
}
Status Sea::set_pose(ModifierId id, const Pose& pose) {
  return call(state_, [&](State& state) { return state.shipping.set_pose(id, pose); });
}
Result<Reaction> Sea::reaction(ModifierId id) const {
  return call(state_, [&](const State& state) { return state.shipping.reaction(id); });
}

Status Sea::report(std::span<const VesselReport> vessels) {
  return call(state_, [&](State& state) {
    return state.keep_watch([&](Watch& watch) { return state.shipping.report(watch, vessels); });
  });
}
Status Sea::splash(const Splash& splash) {
  return call(state_, [&](State& state) {
    return state.keep_watch([&](Watch& watch) { return state.shipping.splash(watch, splash); });
  });
}

SeaSummary Sea::summary() const {
  return state_ ? state_->snapshot.get()->summary : SeaSummary{};
}
std::vector<Spout> Sea::spouts() const {
  return state_ ? state_->snapshot.get()->spouts : std::vector<Spout>{};
}
SeaLight Sea::light() const {
  return state_ ? state_->snapshot.get()->light : SeaLight{};
}

std::vector<WaveTrain> Sea::trains() const {
  if (!state_) return {};
  const std::shared_ptr<const Snapshot> now = state_->snapshot.get();
  std::vector<WaveTrain> all;
  for (const auto& [set, shoal, weight] : now->sets) {
    for (WaveTrain train : set->trains) {
      train.amplitude *= weight;
      train.sway *= weight;
      train.phase = std::remainder(train.phase - train.angular_frequency * (now->summary.clock - set->start),
                                   2 * std::numbers::pi);
      all.push_back(train);
    }
  }
  return all;
}

Status Sea::heights(std::span<const Vec2> at, std::span<double> heights) const {
  return call(state_, [&](const State& state) -> Status {
    if (Status status = check_query(at, heights.size()); !status) return status;
    const std::shared_ptr<const Snapshot> now = state.snapshot.get();
    std::ranges::fill(heights, no_height);
    std::vector<WaterSample> room(std::min(batch, at.size()));
    for (std::size_t first = 0; now->surface && first < at.size(); first += batch) {
      const std::span samples = std::span(room).first(std::min(batch, at.size() - first));
      now->surface->find(at.subspan(first, samples.size()), samples);
      for (std::size_t i = 0; i < samples.size(); ++i) heights[first + i] = samples[i].position.z;
    }
    return {};
  });
}

Status Sea::samples(std::span<const Vec2> at, std::span<WaterSample> samples) const {
  return call(state_, [&](const State& state) -> Status {
    const Result<std::shared_ptr<Backend>> core = state.core();
    if (Status status = first_failure({check_query(at, samples.size()), core.status()}); !status)
      return status;
    const std::shared_ptr<const Snapshot> now = state.snapshot.get();
    if (!now->surface) {
      std::ranges::transform(at, samples.begin(), [](Vec2 place) {
        return WaterSample{.presence = WaterPresence::dry, .position = with_z(place, no_height), .depth = 0};
      });
      return {};
    }
    now->surface->find(at, samples);
    std::vector<double> ground(at.size(), no_height);
    Status status = (*core)->heights(at, ground);
    for (std::size_t i = 0; i < at.size(); ++i) {
      WaterSample& water = samples[i];
      water.depth = std::isnan(ground[i]) ? infinity : water.position.z - ground[i];
      if (water.depth <= 0) water = {.presence = WaterPresence::dry, .position = water.position, .depth = 0};
    }
    return status;
  });
}

Status Sea::mesh(const SeaView& view, SeaMesh& mesh) const {
  return call(state_, [&](const State& state) -> Status {
    if (Status status = validate(view); !status) return status;
    const std::shared_ptr<const Snapshot> now = state.snapshot.get();
    if (now->surface) {
      fill_mesh({*now->surface, now->summary, now->light, now->soundings.get()}, view, mesh);
    } else {
      mesh = {};
    }
    return {};
  });
}

Status Sea::luminance(const Vec3& eye, std::span<const WaterSample> samples,
                      std::span<std::array<float, 3>> luminances) const {
  return call(state_, [&](const State& state) -> Status {
    if (Status status = check_room(samples.size(), "samples", luminances.size()); !status) return status;
    if (Status status = check_range("the eye's distance from the origin", length(eye), 0, farthest); !status)
      return status;
    const std::shared_ptr<const Snapshot> now = state.snapshot.get();
    const Vec2 below = plan(eye);
    WaterSample at_eye{.position = {0, 0, -infinity}};
    if (now->surface) now->surface->find({&below, 1}, {&at_eye, 1});
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const bool is_dry = samples[i].presence == WaterPresence::dry;
      if (Status status = is_dry ? Status{} : check_sample(samples[i]); !status) return status;
      luminances[i] = is_dry ? std::array<float, 3>{}
                             : luminance_of(now->light, samples[i], eye, eye.z < at_eye.position.z);
    }
    return {};
  });
}

}  // namespace dtc
