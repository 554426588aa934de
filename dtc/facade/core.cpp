#include "dtc/facade/adviser.hpp"
#include "dtc/facade/backend.hpp"
#include "services/base/guard.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// Calls a method of the backend, so that whatever goes wrong comes back as an error.
template <class Method, class... Args>
auto call(const detail::Hold<Backend>& hold, Method method, Args&&... args)
    -> std::invoke_result_t<Method, Backend&, Args...> {
  // An owner's calls do not touch the count of references, which all threads would contend for.
  const std::shared_ptr<Backend> borrowed = hold.is_borrowed() ? hold.lock() : nullptr;
  Backend* backend = borrowed ? borrowed.get() : hold.owned();
  if (!backend && hold.is_borrowed()) return fail(ErrorCode::stale_id, {"the core has been destroyed"});
  if (!backend) return fail(ErrorCode::invalid_argument, {"this Core has been moved from"});
  return guarded([&] { return std::invoke(method, *backend, std::forward<Args>(args)...); });
}

/// The same for a call with so many items, before any backend copies them.
template <class Method, class... Args>
Status call_with(std::size_t count, const auto& backend, Method method, Args... args) {
  const Status fits = check_batch(count);
  return fits ? call(backend, method, args...) : fits;
}

Error no_ground_at(Vec2 at) {
  return fail(ErrorCode::no_ground, {"there is no ground at ", at, ": it is a void, or outside the terrain"});
}

}  // namespace

Core::Core(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
Core::Core(detail::Hold<Backend> backend) : backend_(std::move(backend)) {}
Core::Core(Core&& other) noexcept = default;
Core& Core::operator=(Core&& other) noexcept = default;
Core::~Core() = default;

std::weak_ptr<Backend> backend_of(const Core& core) {
  return Backend::behind(core);
}

Core Core::borrow() const {
  return Core(backend_.borrow());
}
bool Core::exists() const {
  return backend_.lock() != nullptr;
}

Status Core::set_command(CoreCommand command) {
  return call(backend_, [&](Backend& backend) {
    return backend.set_command(backend.adviser().watch(std::move(command)));
  });
}
Status Core::update(double step) {
  return call(backend_, [&](Backend& backend) {
    Status status = backend.update(step);
    if (status) backend.adviser().note_update(step);
    return status;
  });
}

Result<ModifierId> Core::add_modifier(const Shape& shape, Coupling coupling) {
  return call(backend_, [&](Backend& backend) {
    Result<ModifierId> id = backend.add_modifier(shape, coupling);
    if (id) backend.adviser().note_modifier(*id, coupling);
    return id;
  });
}
Status Core::remove_modifier(ModifierId id) {
  return call(backend_, &Backend::remove_modifier, id);
}
Status Core::set_pose(ModifierId id, const Pose& pose) {
  return call(backend_, [&](Backend& backend) {
    Status status = backend.set_pose(id, pose);
    if (status) backend.adviser().note_pose(id, pose);
    return status;
  });
}
Result<Reaction> Core::reaction(ModifierId id) const {
  return call(backend_, &Backend::reaction, id);
}
Status Core::detonate(const Explosion& explosion) {
  return call(backend_, &Backend::detonate, explosion);
}

Status Core::order(const Earthwork& earthwork) {
  return call(backend_, &Backend::order, earthwork);
}

Status Core::put_features(std::span<const Feature> features) {
  return call_with(features.size(), backend_, &Backend::put_features, features);
}
Status Core::remove_features(std::span<const FeatureId> ids) {
  return call_with(ids.size(), backend_, &Backend::remove_features, ids);
}
Status Core::set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) {
  return call_with(ids.size(), backend_, &Backend::set_feature_states, ids, states);
}
Status Core::ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) {
  return call_with(hulls.size(), backend_, &Backend::ram, hulls, obstacles);
}
Result<std::vector<Feature>> Core::features(const Box2& area) const {
  return call(backend_, &Backend::features, area);
}

Result<SnapshotId> Core::take_snapshot() {
  return call(backend_, &Backend::take_snapshot);
}
Status Core::restore_snapshot(SnapshotId id) {
  return call(backend_, &Backend::restore_snapshot, id);
}
Status Core::remove_snapshot(SnapshotId id) {
  return call(backend_, &Backend::remove_snapshot, id);
}

Result<ViewId> Core::add_view(const ViewSettings& settings) {
  return call(backend_, [&](Backend& backend) {
    Result<ViewId> id = backend.add_view(settings);
    if (id) backend.adviser().note_view(*id, settings.form);
    return id;
  });
}
Status Core::remove_view(ViewId id) {
  return call(backend_, &Backend::remove_view, id);
}
Status Core::set_command(ViewId id, ViewCommand command) {
  return call(backend_, [&](Backend& backend) {
    Status status = backend.set_command(id, command);
    if (status) backend.adviser().note_command(id, command);
    return status;
  });
}
Status Core::set_region(ViewId id, const Box2& region) {
  return call(backend_, &Backend::set_region, id, region);
}
Status Core::set_budgets(ViewId id, const Budgets& budgets) {
  return call(backend_, &Backend::set_budgets, id, budgets);
}
Status Core::set_eye(ViewId id, const Vec3& eye) {
  return call(backend_, &Backend::set_eye, id, eye);
}
Status Core::page_out(ViewId id, const Page& page) {
  return call(backend_, &Backend::page, id, page, false);
}
Status Core::page_in(ViewId id, const Page& page) {
  return call(backend_, &Backend::page, id, page, true);
}
Result<PickUp> Core::pick_up(ViewId id) {
  return call(backend_, [&](Backend& backend) {
    Result<PickUp> done = backend.pick_up(id);
    if (done) backend.adviser().note_pick_up(id, *done);
    return done;
  });
}

Status Core::receive(std::span<const std::byte> message) {
  return call(backend_, &Backend::receive, message);
}
Status Core::flush() {
  return call(backend_, &Backend::flush);
}

Status Core::set_interest(const Interest& interest) {
  return call(backend_, &Backend::set_interest, interest);
}
std::vector<Peer> Core::peers() const {
  const std::shared_ptr<Backend> backend = backend_.lock();
  Result<std::vector<Peer>> found = guarded(
      [&]() -> Result<std::vector<Peer>> { return backend ? backend->peers() : std::vector<Peer>{}; });
  return found ? *std::move(found) : std::vector<Peer>{};
}
Status Core::reset() {
  return call(backend_, &Backend::reset);
}
Status Core::reset(const Box2& area) {
  return call(backend_, &Backend::reset_area, area);
}

Status Core::save() {
  return call(backend_, &Backend::save);
}
Status Core::load(std::span<const std::byte> entry, Loading how) {
  return call(backend_, &Backend::load, entry, how);
}

Status Core::set_snow(std::string_view rules) {
  return call(backend_, &Backend::set_snow, rules);
}
Status Core::add_snow(double depth) {
  return call(backend_, &Backend::add_snow, depth);
}
Status Core::weather_snow(std::span<const SnowWeather> spells) {
  return call(backend_, &Backend::weather_snow, spells);
}
Winter Core::winter() const {
  const std::shared_ptr<Backend> backend = backend_.lock();
  return backend ? backend->winter() : Winter{};
}
Result<std::string> Core::snow_rules() const {
  return call(backend_, &Backend::snow_rules);
}
Status Core::snow(std::span<const Vec2> at, std::span<SnowSample> samples) const {
  return call_with(at.size(), backend_, &Backend::snow, at, samples);
}

Result<SnowSample> Core::snow(Vec2 at) const {
  SnowSample sample;
  if (Status status = snow({&at, 1}, {&sample, 1}); !status) return status.error();
  if (sample.presence == Presence::ground) return sample;
  return sample.presence == Presence::pending ? pending().error() : no_ground_at(at);
}

Result<double> Core::height(Vec2 at) const {
  double height = no_height;
  if (Status status = heights({&at, 1}, {&height, 1}); !status) return status.error();
  if (std::isnan(height)) return no_ground_at(at);
  return height;
}

Result<GroundSample> Core::sample(Vec2 at) const {
  GroundSample sample;
  if (Status status = samples({&at, 1}, {&sample, 1}); !status) return status.error();
  if (sample.presence == Presence::ground) return sample;
  return sample.presence == Presence::pending ? pending().error() : no_ground_at(at);
}

Result<Vec3> Core::normal(Vec2 at) const {
  const Result<GroundSample> found = sample(at);
  if (!found) return found.error();
  return found->normal;
}

Result<SoilId> Core::soil(Vec2 at, double depth) const {
  return call(backend_, &Backend::soil, at, depth);
}
Status Core::heights(std::span<const Vec2> at, std::span<double> heights) const {
  return call_with(at.size(), backend_, &Backend::heights, at, heights);
}
Status Core::samples(std::span<const Vec2> at, std::span<GroundSample> samples) const {
  return call_with(at.size(), backend_, &Backend::samples, at, samples);
}
Status Core::conditions(std::span<const Vec2> at, std::span<Condition> conditions) const {
  return call_with(at.size(), backend_, &Backend::conditions, at, conditions);
}
std::span<const Soil> Core::soils() const {
  const std::shared_ptr<Backend> backend = backend_.lock();
  return backend ? backend->soils() : std::span<const Soil>{};
}
Result<SoilId> Core::find_soil(std::string_view name) const {
  return call(backend_, &Backend::find_soil, name);
}
Result<std::vector<PostBox>> Core::changed_posts() const {
  return call(backend_, &Backend::changed_posts);
}
Status Core::read_changes(const PostBox& posts, std::span<double> changes) const {
  return call_with(changes.size(), backend_, &Backend::read_changes, posts, changes);
}
Result<std::string> Core::digest() const {
  return call(backend_, &Backend::digest);
}
Statistics Core::statistics() const {
  const std::shared_ptr<Backend> backend = backend_.lock();
  return backend ? backend->statistics() : Statistics{};
}

}  // namespace dtc
