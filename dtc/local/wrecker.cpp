#include "dtc/local/wrecker.hpp"

#include "services/base/text.hpp"
#include "services/modification/damage.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_blasts = 100'000;
constexpr std::size_t blasts_per_update = 16;

}  // namespace

Status Wrecker::detonate(const Explosion& explosion, const std::function<Status()>& dig) {
  // It is kept even where there are no features, since some may come before the next update.
  const bool is_full = blasts_.size() >= max_blasts;
  if (explosion.tnt > 0 && is_full && !book_.store().is_bare())
    return fail(ErrorCode::limit_exceeded, {max_blasts, " explosions are waiting to strike their features"});
  Status status = dig();
  if (status && explosion.tnt > 0 && !is_full) blasts_.push_back(explosion);
  return status;
}

Status Wrecker::strike(const Impact& impact, FeatureId* obstacle) {
  if (is_striking_) return fail(ErrorCode::busy, {"ram was called from a command that damage had called"});
  is_striking_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> release(&is_striking_, [](bool* flag) { *flag = false; });
  book_.follow();
  const Result<std::vector<SharedFeature>> near = book_.store().find(reach_of(impact));
  if (!near) return near.status();
  FirstError errors;
  for (const SharedFeature& found : *near) {
    // The command may have edited it while it heard of another.
    const SharedFeature feature = book_.store().get(found->id);
    if (!feature) continue;
    std::optional<FeatureState> state = state_after(impact, *feature);
    if (!state) continue;
    Status status = DamageFeature{damage_}(impact, *feature, *state);
    if (const Status valid = status ? validate(*state) : Status{}; !valid)
      status = fail(ErrorCode::command_failed, {"the 'damage feature' command: ", valid.error().message});
    if (status.is(ErrorCode::pending))
      status = fail(ErrorCode::command_failed, {"the 'damage feature' command may not be pending"});
    if (status && *state != feature->state) status = book_.damage(feature->id, *state);
    errors.note(status);
    if (!obstacle || *obstacle != 0) continue;
    if (const SharedFeature now = book_.store().get(feature->id); now && stops(*now, impact.hull))
      *obstacle = now->id;
  }
  return errors.status();
}

void Wrecker::advance(FirstError& errors) {
  if (blasts_.empty()) return;
  book_.follow();
  if (book_.store().is_bare()) blasts_.clear();
  for (std::size_t turns = std::min(blasts_.size(), blasts_per_update); turns > 0 && !is_striking_; --turns) {
    const Explosion blast = blasts_.front();
    blasts_.pop_front();
    if (const Status status = strike({Impact::Kind::blast, blast}, nullptr); status.is(ErrorCode::pending)) {
      blasts_.push_back(blast);
    } else {
      errors.note(status);
    }
    if (blasts_.empty()) return;
  }
}

Status Wrecker::ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles) {
  if (!obstacles.empty()) {
    if (Status status = check_room(hulls.size(), "hulls", obstacles.size()); !status) return status;
  }
  std::ranges::fill(obstacles, 0);
  for (const RammingHull& hull : hulls) {
    if (Status status = validate(hull); !status) return status;
  }
  book_.follow();
  if (book_.store().is_bare()) return {};
  Status result;
  for (std::size_t i = 0; i < hulls.size(); ++i) {
    Status status = strike({Impact::Kind::hull, {}, hulls[i]}, obstacles.empty() ? nullptr : &obstacles[i]);
    if (!status && (result || result.is(ErrorCode::pending))) result = std::move(status);
  }
  return result;
}

}  // namespace dtc
