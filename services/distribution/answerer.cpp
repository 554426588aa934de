#include "services/distribution/answerer.hpp"

namespace dtc {
namespace {

/// For one asker. What does not fit is asked again.
constexpr std::size_t max_waiting = 512;
/// Tiles and listed nodes in a round.
constexpr std::size_t work_per_round = 1024;

}  // namespace

void Answerer::hear(std::uint64_t asker, const Repair& repair) {
  if (repair.questions.empty() || (askers_.size() >= max_peers && !askers_.contains(asker))) return;
  Asked& asked = askers_[asker];
  if (asked.region != repair.region) asked = {repair.region};
  for (const Summary& question : repair.questions) {
    if (asked.questions.size() + asked.tiles.size() < max_waiting)
      asked.questions[question.node] = question.digest;
  }
}

void Answerer::answer(std::uint64_t asker, Asked& asked, std::size_t& work) {
  const std::size_t most_nodes = outbox_.capacity() / node_size - 1;  // One for the region.
  Message message = outbox_.blank(asker);
  Repair& repair = message.repair.emplace(Repair{.region = asked.region});
  std::size_t nodes = 0;
  const auto flush = [&] {
    if (std::exchange(nodes, 0) > 0) outbox_.send(message);
    repair.listings.clear();
  };
  for (; !asked.questions.empty() && work < work_per_round && outbox_.has_room(); ++work) {
    const auto [node, theirs] = *asked.questions.begin();
    asked.questions.erase(asked.questions.begin());
    const std::uint64_t ours = replica_.digests().sum(node, asked.region);
    const bool is_news = ours != 0 && ours != theirs;
    if (is_news && node.level == 0) {
      // If a part of it is still waiting, the rest has just been sent.
      asked.tiles.try_emplace(first_tile(node), PostMask::all());
      continue;
    }
    Listing listing{node};
    if (is_news) listing.parts = replica_.digests().divide(node, asked.region, most_nodes - 1);
    if (nodes + 1 + listing.parts.size() > most_nodes) flush();
    nodes += 1 + listing.parts.size();
    work += listing.parts.size();
    repair.listings.push_back(std::move(listing));
  }
  flush();
  outbox_.send_wholes(asked.tiles, asker);
}

void Answerer::answer() {
  std::size_t work = 0;
  for (std::size_t turns = askers_.size(); turns > 0 && work < work_per_round && outbox_.has_room();
       --turns) {
    auto next = askers_.upper_bound(last_asker_);
    if (next == askers_.end()) next = askers_.begin();
    last_asker_ = next->first;
    answer(next->first, next->second, work);
    if (next->second.questions.empty() && next->second.tiles.empty()) askers_.erase(next);
  }
}

}  // namespace dtc
