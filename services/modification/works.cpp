#include "services/modification/works.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_excavations = 100'000;

}  // namespace

Status Works::add(std::deque<Excavation>& queue, Result<std::unique_ptr<Plan>> plan) {
  if (!plan) return plan.status();
  if (queue.size() >= max_excavations) {
    return fail(ErrorCode::limit_exceeded,
                {max_excavations, " explosions or earthworks are waiting; raise physics.posts_per_update"});
  }
  queue.emplace_back(*std::move(plan));
  return {};
}

Status Works::add_for_client(Result<std::unique_ptr<Plan>> plan) {
  if (!plan) return plan.status();
  (*plan)->for_client = true;
  std::deque<Excavation>& queue = queue_for(**plan);
  return add(queue, std::move(plan));
}

Status Works::add(Result<std::unique_ptr<Plan>> plan, std::uint64_t ticket,
                  const std::optional<Progress>& progress, std::size_t soil_count) {
  if (!plan) return plan.status();
  (*plan)->ticket = ticket;
  std::deque<Excavation>& queue = queue_for(**plan);
  if (Status status = add(queue, std::move(plan)); !status || !progress) return status;
  Status resumed = queue.back().resume(*progress, soil_count);
  if (!resumed) queue.pop_back();
  return resumed;
}

void Works::advance(Ground& ground, const Physics& physics, const SizeCrater& size_crater,
                    std::span<const Rectangle> shields, FirstError& errors) {
  // Each gets half of the budget, and what the other leaves of it.
  const std::int64_t half = loosened_.empty() && slumping_.idle() ? 0 : physics.posts_per_update / 2;
  std::int64_t budget = physics.posts_per_update - half;
  for (auto* queue : {&blasts_, &earthworks_}) excavate(*queue, ground, physics, size_crater, budget, errors);
  budget += half;
  for (; !loosened_.empty() && std::cmp_less(slumping_.pending(), budget / 2); loosened_.pop_front()) {
    const Result<Tile*> opened = ground.open(loosened_.front());
    if (!errors.note(opened.status())) break;
    const Tile& tile = **opened;
    PostMask changed;
    for (std::int32_t slot = 0; slot < tile_posts; ++slot) {
      if (tile.posts[slot] != Post{}) changed.set(slot);
    }
    slumping_.disturb(changed.bounds(tile.index));
  }
  if (!slumping_.idle()) errors.note(slumping_.advance(ground, shields, budget));
}

void Works::excavate(std::deque<Excavation>& queue, Ground& ground, const Physics& physics,
                     const SizeCrater& size_crater, std::int64_t& budget, FirstError& errors) {
  for (std::size_t turns = queue.size(); turns > 0 && budget > 0; --turns) {
    Excavation& first = queue.front();
    const Status status = first.advance(ground, size_crater, budget);
    if (status.is(ErrorCode::pending)) {
      queue.push_back(std::move(first));  // So that it holds up no other.
    } else if (first.for_client() &&
               (status.is(ErrorCode::no_ground) || status.is(ErrorCode::limit_exceeded))) {
      errors.warn("a client's order is dropped: " + status.error().message);
    } else if (errors.note(status) && !first.done()) {
      return;
    } else if (physics.slumping) {
      loosened_.insert(loosened_.end(), first.tiles().begin(), first.tiles().end());
    }
    queue.pop_front();
  }
}

std::int64_t Works::held() const {
  std::int64_t mass = 0;
  for_each([&](const Excavation& excavation) { mass += excavation.held(); });
  return mass;
}

}  // namespace dtc
