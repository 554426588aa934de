#include <dtc/core_mobility.hpp>

#include <utility>

#include "dtc/facade/backend.hpp"
#include "dtc/facade/followers.hpp"
#include "services/base/guard.hpp"
#include "services/base/noticeboard.hpp"
#include "services/mobility/source.hpp"

namespace dtc {
namespace {

Error core_gone() {
  return {ErrorCode::stale_id, "the core of this mobility has been destroyed"};
}

class CoreSource final : public mobility::Source {
 public:
  explicit CoreSource(const std::shared_ptr<Backend>& backend)
      : backend_(backend),
        follower_(backend->followers().add()),
        soils_(backend->soils().begin(), backend->soils().end()),
        spacing_(backend->grid().spacing) {}

  /// The follower is there already, so no change falls between the two.
  Status read_earlier_changes() {
    Result<std::vector<PostBox>> changed = ask(&Backend::changed_posts);
    if (changed) earlier_ = std::move(*changed);
    return changed.status();
  }

  std::span<const Soil> soils() const override { return soils_; }
  double spacing() const override { return spacing_; }

  Result<mobility::News> news() override {
    if (backend_.expired()) return core_gone();
    auto [posts, features, snow, supplies] = follower_->take();
    for (const PostBox& box : std::exchange(earlier_, {})) posts.push_back(box);
    return mobility::News{std::move(posts), std::move(features), snow, supplies};
  }

  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    return ask(&Backend::heights, at, heights);
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    return ask(&Backend::samples, at, samples);
  }
  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return ask(&Backend::read_changes, posts, changes);
  }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    return ask(&Backend::conditions, at, conditions);
  }
  Result<std::vector<Feature>> features(const Box2& area) const override {
    return ask(&Backend::features, area);
  }
  Winter winter() const override {
    const std::shared_ptr<Backend> backend = backend_.lock();
    return backend ? backend->native().winter() : Winter{};
  }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    return ask(&Backend::snow, at, samples);
  }
  std::optional<Tide> tide() const override {
    const std::shared_ptr<Backend> backend = backend_.lock();
    return backend ? backend->board().tide() : std::nullopt;
  }

 private:
  template <class Method, class... Args>
  std::invoke_result_t<Method, Backend&, const Args&...> ask(Method method, const Args&... args) const {
    const std::shared_ptr<Backend> backend = backend_.lock();
    if (!backend) return core_gone();
    return std::invoke(method, backend->native(), args...);
  }

  std::weak_ptr<Backend> backend_;
  std::shared_ptr<Follower> follower_;
  std::vector<Soil> soils_;
  double spacing_;
  std::vector<PostBox> earlier_;
};

}  // namespace

Result<Mobility> connect_mobility(const Core& core, const MobilitySettings& settings) {
  return guarded([&]() -> Result<Mobility> {
    const std::shared_ptr<Backend> backend = backend_of(core).lock();
    if (!backend) return fail(ErrorCode::invalid_argument, {"this Core has been moved from"});
    auto source = std::make_unique<CoreSource>(backend);
    if (const Status status = source->read_earlier_changes(); !status) return status.error();
    return detail::MobilityMaker::create(std::move(source), settings);
  });
}

}  // namespace dtc
