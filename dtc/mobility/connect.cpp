#include <dtc/core_mobility.hpp>

#include <utility>

#include "dtc/facade/core_reader.hpp"
#include "dtc/facade/followers.hpp"
#include "services/base/guard.hpp"
#include "services/mobility/source.hpp"

namespace dtc {
namespace {

class CoreSource final : public CoreReader<mobility::Source> {
 public:
  explicit CoreSource(const std::shared_ptr<Backend>& backend)
      : CoreReader(backend, "mobility"),
        follower_(backend->followers().add()),
        spacing_(backend->grid().spacing) {}

  /// The follower is there already, so no change falls between the two.
  Status read_earlier_changes() {
    Result<std::vector<PostBox>> changed = ask(&Backend::changed_posts);
    if (changed) earlier_ = std::move(*changed);
    return changed.status();
  }

  double spacing() const override { return spacing_; }

  Result<mobility::News> news() override {
    if (!lock()) return core_gone();
    auto [posts, features, snow, supplies] = follower_->take();
    for (const PostBox& box : std::exchange(earlier_, {})) posts.push_back(box);
    return mobility::News{std::move(posts), std::move(features), snow, supplies};
  }

  Status read_changes(const PostBox& posts, std::span<double> changes) const override {
    return ask(&Backend::read_changes, posts, changes);
  }
  Result<std::vector<Feature>> features(const Box2& area) const override {
    return ask(&Backend::features, area);
  }

 private:
  std::shared_ptr<Follower> follower_;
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
