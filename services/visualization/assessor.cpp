#include "services/visualization/assessor.hpp"

namespace dtc {
namespace {

constexpr std::size_t batch = 4096;  ///< Candidates that are ordered at once: about 0.4 ms.

Box2 bounds(const FaceState& state) {
  return bounds(state.parent->corners(state.face));
}

}  // namespace

float Assessor::priority(const FaceState& state) const {
  return state.assessment->overlong
             ? urgent
             : weigh(state.assessment->mendable, sight_.eye() ? bounds(state) : Box2{});
}

void Assessor::judge(FaceState& state, Assessment assessment) {
  assessment.over =
      assessment.overlong ||
      (assessment.mendable > sight_.max_error() &&
       (sight_.growth() == 0 || assessment.mendable > sight_.tolerance(sight_.distance(bounds(state)))));
  mesh_.workshop.faces.record(state, assessment);
  if (!assessment.over) return;
  if (heap_.size() >= tidy_at_) {
    std::erase_if(heap_, [](const Candidate& candidate) { return !candidate.face.get(); });
    std::make_heap(heap_.begin(), heap_.end());
    tidy_at_ = 2 * heap_.size() + 1024;
  }
  enter(state);
}

void Assessor::enter(FaceState& state) {
  heap_.push_back({priority(state), Ticket(state)});
  std::push_heap(heap_.begin(), heap_.end());
}

const Assessment& Assessor::assess(FaceState& state) {
  judge(state, gauge_.measure(state, sight_.max_error()));
  return *state.assessment;
}

void Assessor::catch_up() {
  while (FaceState* state = mesh_.workshop.faces.next_dirty()) assess(*state);
}

void Assessor::reconsider(FaceState& state) {
  if (state.assessment && !state.dirty) judge(state, *state.assessment);
}

const Assessor::Candidate* Assessor::best() {
  while (!heap_.empty() && !heap_.front().face.get()) pop();
  return heap_.empty() ? nullptr : &heap_.front();
}

void Assessor::pop() {
  std::pop_heap(heap_.begin(), heap_.end());
  heap_.pop_back();
}

void Assessor::park(std::optional<CellIndex> cell) {
  parked_[cell].push_back(heap_.front());
  pop();
}

void Assessor::release(std::optional<CellIndex> cell) {
  const auto parked = parked_.extract(cell);
  if (!parked) return;
  for (const Candidate& candidate : parked.mapped()) {
    if (!candidate.face.get()) continue;
    heap_.push_back(candidate);
    std::push_heap(heap_.begin(), heap_.end());
  }
}

void Assessor::reorder() {
  while (is_reordering()) reorder_more();
  for (const auto& entry : std::exchange(parked_, {}))
    heap_.insert(heap_.end(), entry.second.begin(), entry.second.end());
  std::erase_if(heap_, [](const Candidate& candidate) { return !candidate.face.get(); });
  for (Candidate& candidate : heap_) candidate.priority = priority(*candidate.face.get());
  std::make_heap(heap_.begin(), heap_.end());
}

void Assessor::start_reordering() {
  if (heap_.size() <= batch || is_reordering()) return reorder();
  std::vector<Candidate> old = std::exchange(heap_, std::exchange(unordered_, {}));
  reorder();  // Those that were parked.
  unordered_ = std::move(old);
  reorder_more();
}

void Assessor::reorder_more() {
  const std::size_t end = std::min(next_unordered_ + batch, unordered_.size());
  for (; next_unordered_ < end; ++next_unordered_) {
    if (FaceState* state = unordered_[next_unordered_].face.get()) enter(*state);
  }
  if (end < unordered_.size()) return;
  unordered_.clear();
  next_unordered_ = 0;
}

}  // namespace dtc
