#include <algorithm>
#include <map>
#include <mutex>

#include "dtc/facade/backend.hpp"
#include "dtc/facade/host_commands.hpp"
#include "services/base/axes_check.hpp"

namespace dtc {
namespace {

class AxesBackend final : public Backend {
 public:
  AxesBackend(std::unique_ptr<Backend> inner, const Axes& axes)
      : inner_(std::move(inner)), in_(Conversion::to_core(axes)), out_(in_.inverse()) {}

  Status set_command(CoreCommand command) override { return inner_->set_command(in_host_axes(command, in_)); }
  Status update(double step) override { return inner_->update(step); }

  Result<ModifierId> add_modifier(const Shape& shape, Coupling coupling) override {
    return inner_->add_modifier(shape, coupling);
  }
  Status remove_modifier(ModifierId id) override { return inner_->remove_modifier(id); }
  Status set_pose(ModifierId id, const Pose& pose) override { return inner_->set_pose(id, in_(pose)); }
  Result<Reaction> reaction(ModifierId id) const override {
    const Result<Reaction> found = inner_->reaction(id);
    return found ? out_(*found) : found;
  }
  Status detonate(const Explosion& explosion) override { return inner_->detonate(in_(explosion)); }

  Status order(const Earthwork& earthwork) override {
    const auto convert = [&](auto own) -> Earthwork {
      if constexpr (requires { own.facing; }) {
        own.at = in_(own.at);
        own.facing = in_(own.facing);
      } else {
        own.from = in_(own.from);
        own.to = in_(own.to);
      }
      return own;
    };
    return inner_->order(std::visit(convert, earthwork));
  }

  Result<SnapshotId> take_snapshot() override { return inner_->take_snapshot(); }
  Status restore_snapshot(SnapshotId id) override { return inner_->restore_snapshot(id); }
  Status remove_snapshot(SnapshotId id) override { return inner_->remove_snapshot(id); }

  Status put_features(std::span<const Feature> features) override {
    return inner_->put_features(in_(features));
  }
  Status remove_features(std::span<const FeatureId> ids) override { return inner_->remove_features(ids); }
  Status set_feature_states(std::span<const FeatureId> ids, std::span<const FeatureState> states) override {
    return inner_->set_feature_states(ids, in_(states));
  }
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) override {
    return inner_->ram(in_(hulls), obstacles);
  }
  Result<std::vector<Feature>> features(const Box2& area) const override {
    const Result<std::vector<Feature>> found = inner_->features(in_(area));
    return found ? out_(std::span(*found)) : found;
  }

  Status set_snow(std::string_view rules) override { return inner_->set_snow(rules); }
  Status add_snow(double depth) override { return inner_->add_snow(depth); }
  Status weather_snow(std::span<const SnowWeather> spells) override { return inner_->weather_snow(spells); }
  Winter winter() const override { return inner_->winter(); }
  Result<std::string> snow_rules() const override { return inner_->snow_rules(); }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    Status status = inner_->snow(in_(at), samples);
    for (SnowSample& sample : samples) {
      sample.height = out_.height(sample.height);
      sample.original_height = out_.height(sample.original_height);
    }
    return status;
  }

  Result<ViewId> add_view(const ViewSettings& settings) override {
    ViewSettings converted = settings;
    converted.region = in_(settings.region);
    converted.lattice = in_(settings.lattice);
    Result<ViewId> id = inner_->add_view(converted);
    const std::scoped_lock lock(mutex_);
    if (id) corners_[id->index] = make_exact_corners();
    return id;
  }
  Status remove_view(ViewId id) override { return inner_->remove_view(id); }
  Status set_command(ViewId id, ViewCommand command) override {
    std::unique_lock lock(mutex_);
    const auto found = corners_.find(id.index);
    const std::shared_ptr<ExactCorners> corners = found == corners_.end() ? nullptr : found->second;
    lock.unlock();
    return inner_->set_command(id, in_host_axes(command, in_, corners));
  }
  Status set_region(ViewId id, const Box2& region) override { return inner_->set_region(id, in_(region)); }
  Status set_budgets(ViewId id, const Budgets& budgets) override { return inner_->set_budgets(id, budgets); }
  Status set_eye(ViewId id, const Vec3& eye) override { return inner_->set_eye(id, in_(eye)); }
  Status page(ViewId id, const Page& page, bool resident) override {
    return inner_->page(id, {in_(page.area), page.first, page.last}, resident);
  }
  Result<PickUp> pick_up(ViewId id) override { return inner_->pick_up(id); }

  Status receive(std::span<const std::byte> message) override { return inner_->receive(message); }
  Status flush() override { return inner_->flush(); }
  Status set_interest(const Interest& interest) override {
    return inner_->set_interest({in_(interest.region), in_(interest.nearby)});
  }
  std::vector<Peer> peers() const override { return inner_->peers(); }
  Status reset() override { return inner_->reset(); }
  Status reset_area(const Box2& area) override { return inner_->reset_area(in_(area)); }
  Status save() override { return inner_->save(); }
  Status load(std::span<const std::byte> entry, Loading how) override { return inner_->load(entry, how); }

  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    Status status = inner_->heights(in_(at), heights);
    for (double& height : heights) height = out_.height(height);
    return status;
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    Status status = inner_->samples(in_(at), samples);
    std::ranges::transform(samples, samples.begin(), out_);
    return status;
  }
  Result<SoilId> soil(Vec2 at, double depth) const override { return inner_->soil(in_(at), depth); }
  std::span<const Soil> soils() const override { return inner_->soils(); }
  Result<SoilId> find_soil(std::string_view name) const override { return inner_->find_soil(name); }
  Result<std::vector<PostBox>> changed_posts() const override { return inner_->changed_posts(); }
  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return inner_->read_changes(posts, changes);
  }
  Result<std::string> digest() const override { return inner_->digest(); }
  Statistics statistics() const override { return inner_->statistics(); }

  Backend& native() override { return *inner_; }
  const Grid& grid() const override { return inner_->grid(); }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    return inner_->conditions(in_(at), conditions);
  }
  Followers& followers() override { return inner_->followers(); }
  Noticeboard& board() override { return inner_->board(); }

 private:
  std::unique_ptr<Backend> inner_;
  Conversion in_;
  Conversion out_;
  std::mutex mutex_;
  std::map<std::uint32_t, std::shared_ptr<ExactCorners>> corners_;  // By the index of the view's id.
};

}  // namespace

Result<std::unique_ptr<Backend>> in_axes(std::unique_ptr<Backend> backend, const Axes& axes) {
  if (Status status = validate(axes); !status) return status.error();
  if (axes != Axes{}) backend = std::make_unique<AxesBackend>(std::move(backend), axes);
  return backend;
}

}  // namespace dtc
